// Package access gives a new file the owner, group, ACL and extended attributes
// of the file that it is to replace, or says why that cannot be done safely.
package access
