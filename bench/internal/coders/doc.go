// Package coders holds inputs whose types have methods that take a jsontext coder. It needs Go 1.27.
package coders
