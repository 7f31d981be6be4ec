package jsonpath_test

import (
	"fmt"
	"log"

	"github.com/jink-json/jink/jsonpath"
	"github.com/jink-json/jink/tree"
)

var store = []byte(`{"store": {"book": [
	{"title": "Emma", "price": 8.95},
	{"title": "Ulysses", "price": 22.50},
	{"title": "Walden", "price": 6}
]}}`)

func ExamplePath_Select() {
	cheap := jsonpath.MustParse(`$.store.book[?(@.price < 10)].title`)
	titles, err := cheap.Select(store)
	fmt.Printf("%s %v\n", titles, err)
	// Output: ["Emma" "Walden"] <nil>
}

func ExampleParse() {
	_, err := jsonpath.Parse(`$.book[?@.price = 10]`)
	fmt.Println(err)
	// Output: jsonpath: invalid query at column 17: compare with '==', and match a pattern with match() or search()
}

func ExampleMustParse() {
	fmt.Println(jsonpath.MustParse(`$..book[-1]`))
	// Output: $..book[-1]
}

func ExamplePath_First() {
	price, err := jsonpath.MustParse(`$..[?search(@.title, 'ss')].price`).First(store)
	fmt.Println(string(price), err)
	// Output: 22.50 <nil>
}

func ExamplePath_Matches() {
	matches, err := jsonpath.MustParse(`$..book[-1].*`).Matches(store)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range matches {
		fmt.Println(m.Location, m.Location.Pointer(), string(m.Value))
	}
	// Output:
	// $['store']['book'][2]['title'] /store/book/2/title "Walden"
	// $['store']['book'][2]['price'] /store/book/2/price 6
}

func ExampleSelectAs() {
	fmt.Println(jsonpath.SelectAs[float64](jsonpath.MustParse(`$..price`), store))
	// Output: [8.95 22.5 6] <nil>
}

func ExampleSelectMany() {
	paths := []*jsonpath.Path{jsonpath.MustParse(`$..book[0].title`), jsonpath.MustParse(`$..price`)}
	results, err := jsonpath.SelectMany(paths, store)
	fmt.Printf("%s %v\n", results, err)
	// Output: [["Emma"] [8.95 22.50 6]] <nil>
}

func ExamplePath_SelectNodes() {
	doc, _ := tree.Parse(store) // an error is passed on by SelectNodes
	dear, err := jsonpath.MustParse(`$..book[?@.price > 20]`).SelectNodes(doc)
	if err != nil {
		log.Fatal(err)
	}
	for _, book := range dear {
		if err := book.Set("sale", tree.NewBool(true)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(doc.At("/store/book/1"))
	// Output: {"title":"Ulysses","price":22.50,"sale":true}
}

func ExamplePath_NodeMatches() {
	doc, _ := tree.Parse(store)
	matches, err := jsonpath.MustParse(`$..[?@ == 6]`).NodeMatches(doc)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range matches {
		line, _ := m.Node.Position()
		fmt.Println(m.Location, "is on line", line)
	}
	// Output: $['store']['book'][2]['price'] is on line 4
}
