module github.com/jink-json/jink

go 1.26.0

require golang.org/x/sys v0.50.0 // indirect
