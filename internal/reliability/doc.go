// Package reliability holds the tests behind docs/reliability.md. They use the
// public API only, and run each promise against json, json/v2 and rawjson.
package reliability
