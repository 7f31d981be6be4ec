package data

// Public are seven more documents from simdjson's collection. They are read
// from the test data of minio/simdjson-go.
var Public = []Source{
	public[buildServer]("ApacheBuilds", "apache_builds"),
	public[map[string]proposal]("GSoC2018", "gsoc-2018"),
	public[song]("Instruments", "instruments"),
	public[mesh]("Mesh", "mesh"),
	public[[]float64]("Numbers", "numbers"),
	public[contactList]("Random", "random"),
	public[updateCenter]("UpdateCenter", "update-center"),
}

func public[T any](name, file string) Source {
	return shipped[T](name, simdjson, "testdata/"+file+".json.zst")
}
