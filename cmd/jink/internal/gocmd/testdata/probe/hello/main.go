// Hello prints who serves its one call.
package main

import (
	"encoding/json"

	"example.com/probe/who"
)

func main() { who.Served("hello", func() { json.Marshal(who.Spy{}) }) }
