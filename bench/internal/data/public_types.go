package data

// These types cover every member of the Public documents.

type buildServer struct {
	AssignedLabels  []struct{}  `json:"assignedLabels"`
	Mode            string      `json:"mode"`
	NodeDescription string      `json:"nodeDescription"`
	NodeName        string      `json:"nodeName"`
	NumExecutors    int         `json:"numExecutors"`
	Description     string      `json:"description"`
	Jobs            []buildJob  `json:"jobs"`
	OverallLoad     struct{}    `json:"overallLoad"`
	PrimaryView     buildView   `json:"primaryView"`
	QuietingDown    bool        `json:"quietingDown"`
	SlaveAgentPort  int         `json:"slaveAgentPort"`
	UnlabeledLoad   struct{}    `json:"unlabeledLoad"`
	UseCrumbs       bool        `json:"useCrumbs"`
	UseSecurity     bool        `json:"useSecurity"`
	Views           []buildView `json:"views"`
}

type buildJob struct {
	Name  string `json:"name"`
	URL   string `json:"url"`
	Color string `json:"color"`
}

type buildView struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

type proposal struct {
	Context     string  `json:"@context"`
	Type        string  `json:"@type"`
	Name        string  `json:"name"`
	Description string  `json:"description"`
	Sponsor     sponsor `json:"sponsor"`
	Author      student `json:"author"`
}

type sponsor struct {
	Type                      string `json:"@type"`
	Name                      string `json:"name"`
	DisambiguatingDescription string `json:"disambiguatingDescription"`
	Description               string `json:"description"`
	URL                       string `json:"url"`
	Logo                      string `json:"logo"`
}

type student struct {
	Type string `json:"@type"`
	Name string `json:"name"`
}

type song struct {
	Graphstate  any           `json:"graphstate"`
	Instruments []instrument  `json:"instruments"`
	Message     *string       `json:"message"`
	Name        string        `json:"name"`
	Orderlist   any           `json:"orderlist"`
	Patterns    []pattern     `json:"patterns"`
	Pluginstate any           `json:"pluginstate"`
	Samples     []soundSample `json:"samples"`
	Version     int           `json:"version"`
}

type instrument struct {
	DefaultFilterCutoff           int      `json:"default_filter_cutoff"`
	DefaultFilterCutoffEnabled    bool     `json:"default_filter_cutoff_enabled"`
	DefaultFilterMode             int      `json:"default_filter_mode"`
	DefaultFilterResonance        int      `json:"default_filter_resonance"`
	DefaultFilterResonanceEnabled bool     `json:"default_filter_resonance_enabled"`
	DefaultPan                    int      `json:"default_pan"`
	DuplicateCheckType            int      `json:"duplicate_check_type"`
	DuplicateNoteAction           int      `json:"duplicate_note_action"`
	Fadeout                       int      `json:"fadeout"`
	GlobalVolume                  int      `json:"global_volume"`
	GraphInsert                   int      `json:"graph_insert"`
	LegacyFilename                string   `json:"legacy_filename"`
	MIDIBank                      int      `json:"midi_bank"`
	MIDIChannel                   int      `json:"midi_channel"`
	MIDIDrumSet                   int      `json:"midi_drum_set"`
	MIDIProgram                   int      `json:"midi_program"`
	Name                          string   `json:"name"`
	NewNoteAction                 int      `json:"new_note_action"`
	NoteMap                       any      `json:"note_map"`
	PanningEnvelope               envelope `json:"panning_envelope"`
	PitchEnvelope                 envelope `json:"pitch_envelope"`
	PitchPanCenter                int      `json:"pitch_pan_center"`
	PitchPanSeparation            int      `json:"pitch_pan_separation"`
	PitchToTempoLock              int      `json:"pitch_to_tempo_lock"`
	RandomCutoffWeight            int      `json:"random_cutoff_weight"`
	RandomPanWeight               int      `json:"random_pan_weight"`
	RandomResonanceWeight         int      `json:"random_resonance_weight"`
	RandomVolumeWeight            int      `json:"random_volume_weight"`
	SampleMap                     any      `json:"sample_map"`
	Tuning                        any      `json:"tuning"`
	VolumeEnvelope                envelope `json:"volume_envelope"`
	VolumeRampDown                int      `json:"volume_ramp_down"`
	VolumeRampUp                  int      `json:"volume_ramp_up"`
}

type envelope struct {
	LoopEnd      int            `json:"loop_end"`
	LoopStart    int            `json:"loop_start"`
	Nodes        []envelopeNode `json:"nodes"`
	ReleaseNode  int            `json:"release_node"`
	SustainEnd   int            `json:"sustain_end"`
	SustainStart int            `json:"sustain_start"`
}

type envelopeNode struct {
	Tick  int `json:"tick"`
	Value int `json:"value"`
}

type pattern struct {
	Data           []patternNote `json:"data"`
	Name           string        `json:"name"`
	Rows           int           `json:"rows"`
	RowsPerBeat    int           `json:"rows_per_beat"`
	RowsPerMeasure int           `json:"rows_per_measure"`
}

type patternNote struct {
	Channel int `json:"channel"`
	Fxcmd   int `json:"fxcmd"`
	Fxparam int `json:"fxparam"`
	Instr   int `json:"instr"`
	Note    int `json:"note"`
	Row     int `json:"row"`
	Volcmd  int `json:"volcmd"`
	Volval  int `json:"volval"`
}

type soundSample struct {
	C5Samplerate   int    `json:"c5_samplerate"`
	GlobalVolume   int    `json:"global_volume"`
	LegacyFilename string `json:"legacy_filename"`
	Length         int    `json:"length"`
	LoopEnd        int    `json:"loop_end"`
	LoopStart      int    `json:"loop_start"`
	Name           string `json:"name"`
	Pan            int    `json:"pan"`
	SustainEnd     int    `json:"sustain_end"`
	SustainStart   int    `json:"sustain_start"`
	VibratoDepth   int    `json:"vibrato_depth"`
	VibratoRate    int    `json:"vibrato_rate"`
	VibratoSweep   int    `json:"vibrato_sweep"`
	VibratoType    int    `json:"vibrato_type"`
	Volume         int    `json:"volume"`
}

type mesh struct {
	Batches      []meshBatch `json:"batches"`
	MorphTargets struct{}    `json:"morphTargets"`
	Positions    []float64   `json:"positions"`
	Tex0         []float64   `json:"tex0"`
	Colors       []int64     `json:"colors"`
	Influences   [][]float64 `json:"influences"`
	Normals      []float64   `json:"normals"`
	Indices      []int       `json:"indices"`
}

type meshBatch struct {
	IndexRange  []int `json:"indexRange"`
	VertexRange []int `json:"vertexRange"`
	UsedBones   []int `json:"usedBones"`
}

type contactList struct {
	ID      int      `json:"id"`
	JSONRPC string   `json:"jsonrpc"`
	Total   int      `json:"total"`
	Result  []person `json:"result"`
}

type person struct {
	ID        int      `json:"id"`
	Avatar    string   `json:"avatar"`
	Age       int      `json:"age"`
	Admin     bool     `json:"admin"`
	Name      string   `json:"name"`
	Company   string   `json:"company"`
	Phone     string   `json:"phone"`
	Email     string   `json:"email"`
	BirthDate string   `json:"birthDate"`
	Friends   []friend `json:"friends"`
	Field     string   `json:"field"`
}

type friend struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Phone string `json:"phone"`
}

type updateCenter struct {
	ConnectionCheckURL  string            `json:"connectionCheckUrl"`
	Core                coreRelease       `json:"core"`
	ID                  string            `json:"id"`
	Plugins             map[string]plugin `json:"plugins"`
	Signature           signature         `json:"signature"`
	UpdateCenterVersion string            `json:"updateCenterVersion"`
}

type coreRelease struct {
	BuildDate string `json:"buildDate"`
	Name      string `json:"name"`
	SHA1      string `json:"sha1"`
	URL       string `json:"url"`
	Version   string `json:"version"`
}

type plugin struct {
	BuildDate              string       `json:"buildDate"`
	CompatibleSinceVersion string       `json:"compatibleSinceVersion,omitempty"`
	Dependencies           []dependency `json:"dependencies"`
	Developers             []developer  `json:"developers"`
	Excerpt                string       `json:"excerpt"`
	GAV                    string       `json:"gav"`
	Labels                 []string     `json:"labels,omitempty"`
	Name                   string       `json:"name"`
	PreviousTimestamp      string       `json:"previousTimestamp,omitempty"`
	PreviousVersion        string       `json:"previousVersion,omitempty"`
	ReleaseTimestamp       string       `json:"releaseTimestamp"`
	RequiredCore           string       `json:"requiredCore"`
	SCM                    string       `json:"scm"`
	SHA1                   string       `json:"sha1"`
	Title                  string       `json:"title"`
	URL                    string       `json:"url"`
	Version                string       `json:"version"`
	Wiki                   string       `json:"wiki,omitempty"`
}

type dependency struct {
	Name     string `json:"name"`
	Optional bool   `json:"optional"`
	Version  string `json:"version"`
}

type developer struct {
	DeveloperID string `json:"developerId,omitempty"`
	Email       string `json:"email,omitempty"`
	Name        string `json:"name,omitempty"`
}

type signature struct {
	Certificates     []string `json:"certificates"`
	CorrectDigest    string   `json:"correct_digest"`
	CorrectSignature string   `json:"correct_signature"`
	Digest           string   `json:"digest"`
	Signature        string   `json:"signature"`
}
