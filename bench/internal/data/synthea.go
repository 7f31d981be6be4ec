package data

import "time"

// Bundle is the type of SyntheaFHIR, a patient record: one very wide struct, sparsely filled.
//
//easyjson:json
type Bundle struct {
	ResourceType string  `json:"resourceType"`
	Type         string  `json:"type"`
	Entry        []entry `json:"entry"`
}

type entry struct {
	FullURL  string    `json:"fullUrl"`
	Resource *resource `json:"resource"`
	Request  request   `json:"request"`
}

type request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
}

// resource is the union of the FHIR resources in the document. A member whose
// shape differs between them is an any.
type resource struct {
	ResourceType              string           `json:"resourceType,omitempty"`
	ID                        string           `json:"id,omitempty"`
	Text                      *narrative       `json:"text,omitempty"`
	Contained                 []resource       `json:"contained,omitempty"`
	Extension                 []extension      `json:"extension,omitempty"`
	Identifier                []identifier     `json:"identifier,omitempty"`
	Active                    *bool            `json:"active,omitempty"`
	Status                    string           `json:"status,omitempty"`
	Intent                    string           `json:"intent,omitempty"`
	LifecycleStatus           string           `json:"lifecycleStatus,omitempty"`
	ClinicalStatus            *concept         `json:"clinicalStatus,omitempty"`
	VerificationStatus        *concept         `json:"verificationStatus,omitempty"`
	AchievementStatus         *concept         `json:"achievementStatus,omitempty"`
	Class                     *coding          `json:"class,omitempty"`
	Type                      any              `json:"type,omitempty"`
	Use                       string           `json:"use,omitempty"`
	Name                      any              `json:"name,omitempty"`
	Telecom                   []contact        `json:"telecom,omitempty"`
	Gender                    string           `json:"gender,omitempty"`
	BirthDate                 string           `json:"birthDate,omitempty"`
	DeceasedDateTime          *time.Time       `json:"deceasedDateTime,omitempty"`
	Address                   []address        `json:"address,omitempty"`
	MaritalStatus             *concept         `json:"maritalStatus,omitempty"`
	MultipleBirthBoolean      *bool            `json:"multipleBirthBoolean,omitempty"`
	Communication             []communication  `json:"communication,omitempty"`
	Category                  []concept        `json:"category,omitempty"`
	Code                      *concept         `json:"code,omitempty"`
	VaccineCode               *concept         `json:"vaccineCode,omitempty"`
	MedicationCodeableConcept *concept         `json:"medicationCodeableConcept,omitempty"`
	Description               *concept         `json:"description,omitempty"`
	Subject                   *reference       `json:"subject,omitempty"`
	Patient                   *reference       `json:"patient,omitempty"`
	Beneficiary               *reference       `json:"beneficiary,omitempty"`
	Encounter                 *reference       `json:"encounter,omitempty"`
	Participant               []participant    `json:"participant,omitempty"`
	Period                    *period          `json:"period,omitempty"`
	BillablePeriod            *period          `json:"billablePeriod,omitempty"`
	PerformedPeriod           *period          `json:"performedPeriod,omitempty"`
	Created                   *time.Time       `json:"created,omitempty"`
	OnsetDateTime             *time.Time       `json:"onsetDateTime,omitempty"`
	AbatementDateTime         *time.Time       `json:"abatementDateTime,omitempty"`
	RecordedDate              *time.Time       `json:"recordedDate,omitempty"`
	EffectiveDateTime         *time.Time       `json:"effectiveDateTime,omitempty"`
	Issued                    *time.Time       `json:"issued,omitempty"`
	AuthoredOn                *time.Time       `json:"authoredOn,omitempty"`
	Started                   *time.Time       `json:"started,omitempty"`
	OccurrenceDateTime        *time.Time       `json:"occurrenceDateTime,omitempty"`
	PrimarySource             *bool            `json:"primarySource,omitempty"`
	ServiceProvider           *reference       `json:"serviceProvider,omitempty"`
	Insurer                   *reference       `json:"insurer,omitempty"`
	Provider                  *reference       `json:"provider,omitempty"`
	Requester                 *reference       `json:"requester,omitempty"`
	Performer                 []reference      `json:"performer,omitempty"`
	Payor                     []reference      `json:"payor,omitempty"`
	Priority                  *concept         `json:"priority,omitempty"`
	Prescription              *reference       `json:"prescription,omitempty"`
	Referral                  *reference       `json:"referral,omitempty"`
	Claim                     *reference       `json:"claim,omitempty"`
	Outcome                   string           `json:"outcome,omitempty"`
	CareTeam                  []teamMember     `json:"careTeam,omitempty"`
	Addresses                 []reference      `json:"addresses,omitempty"`
	Goal                      []reference      `json:"goal,omitempty"`
	Activity                  []activity       `json:"activity,omitempty"`
	ReasonCode                []concept        `json:"reasonCode,omitempty"`
	ReasonReference           []reference      `json:"reasonReference,omitempty"`
	ManagingOrganization      []reference      `json:"managingOrganization,omitempty"`
	DosageInstruction         []dosage         `json:"dosageInstruction,omitempty"`
	ValueQuantity             *quantity        `json:"valueQuantity,omitempty"`
	ValueCodeableConcept      *concept         `json:"valueCodeableConcept,omitempty"`
	Component                 []component      `json:"component,omitempty"`
	Result                    []reference      `json:"result,omitempty"`
	NumberOfSeries            int              `json:"numberOfSeries,omitempty"`
	NumberOfInstances         int              `json:"numberOfInstances,omitempty"`
	Series                    []series         `json:"series,omitempty"`
	SupportingInfo            []supportingInfo `json:"supportingInfo,omitempty"`
	Diagnosis                 []diagnosis      `json:"diagnosis,omitempty"`
	Procedure                 []procedure      `json:"procedure,omitempty"`
	Insurance                 []insurance      `json:"insurance,omitempty"`
	Item                      []claimItem      `json:"item,omitempty"`
	Total                     any              `json:"total,omitempty"`
	Payment                   *payment         `json:"payment,omitempty"`
}

type narrative struct {
	Status string `json:"status,omitempty"`
	Div    string `json:"div,omitempty"`
}

type extension struct {
	URL          string      `json:"url,omitempty"`
	Extension    []extension `json:"extension,omitempty"`
	ValueCoding  *coding     `json:"valueCoding,omitempty"`
	ValueString  string      `json:"valueString,omitempty"`
	ValueCode    string      `json:"valueCode,omitempty"`
	ValueAddress *address    `json:"valueAddress,omitempty"`
	ValueDecimal *float64    `json:"valueDecimal,omitempty"`
}

type address struct {
	Extension  []extension `json:"extension,omitempty"`
	Line       []string    `json:"line,omitempty"`
	City       string      `json:"city,omitempty"`
	State      string      `json:"state,omitempty"`
	PostalCode string      `json:"postalCode,omitempty"`
	Country    string      `json:"country,omitempty"`
}

type identifier struct {
	Use    string   `json:"use,omitempty"`
	Type   *concept `json:"type,omitempty"`
	System string   `json:"system,omitempty"`
	Value  string   `json:"value,omitempty"`
}

type contact struct {
	System string `json:"system,omitempty"`
	Value  string `json:"value,omitempty"`
	Use    string `json:"use,omitempty"`
}

type communication struct {
	Language *concept `json:"language,omitempty"`
}

type coding struct {
	System  string `json:"system,omitempty"`
	Code    string `json:"code,omitempty"`
	Display string `json:"display,omitempty"`
}

type concept struct {
	Coding []coding `json:"coding,omitempty"`
	Text   string   `json:"text,omitempty"`
}

type reference struct {
	Reference string `json:"reference,omitempty"`
	Display   string `json:"display,omitempty"`
}

type period struct {
	Start *time.Time `json:"start,omitempty"`
	End   *time.Time `json:"end,omitempty"`
}

type quantity struct {
	Value  *float64 `json:"value,omitempty"`
	Unit   string   `json:"unit,omitempty"`
	System string   `json:"system,omitempty"`
	Code   string   `json:"code,omitempty"`
}

type money struct {
	Value    *float64 `json:"value,omitempty"`
	Currency string   `json:"currency,omitempty"`
}

type participant struct {
	Role       []concept  `json:"role,omitempty"`
	Individual *reference `json:"individual,omitempty"`
	Member     *reference `json:"member,omitempty"`
}

type teamMember struct {
	Sequence  int        `json:"sequence,omitempty"`
	Provider  *reference `json:"provider,omitempty"`
	Role      *concept   `json:"role,omitempty"`
	Reference string     `json:"reference,omitempty"`
}

type activity struct {
	Detail *activityDetail `json:"detail,omitempty"`
}

type activityDetail struct {
	Code     *concept   `json:"code,omitempty"`
	Status   string     `json:"status,omitempty"`
	Location *reference `json:"location,omitempty"`
}

type dosage struct {
	Sequence        int     `json:"sequence,omitempty"`
	Timing          *timing `json:"timing,omitempty"`
	AsNeededBoolean *bool   `json:"asNeededBoolean,omitempty"`
	DoseAndRate     []dose  `json:"doseAndRate,omitempty"`
}

type timing struct {
	Repeat *repeat `json:"repeat,omitempty"`
}

type repeat struct {
	Frequency  int     `json:"frequency,omitempty"`
	Period     float64 `json:"period,omitempty"`
	PeriodUnit string  `json:"periodUnit,omitempty"`
}

type dose struct {
	Type         *concept  `json:"type,omitempty"`
	DoseQuantity *quantity `json:"doseQuantity,omitempty"`
}

type component struct {
	Code          *concept  `json:"code,omitempty"`
	ValueQuantity *quantity `json:"valueQuantity,omitempty"`
}

type series struct {
	UID               string     `json:"uid,omitempty"`
	Number            int        `json:"number,omitempty"`
	Modality          *coding    `json:"modality,omitempty"`
	NumberOfInstances int        `json:"numberOfInstances,omitempty"`
	BodySite          *coding    `json:"bodySite,omitempty"`
	Started           *time.Time `json:"started,omitempty"`
	Instance          []instance `json:"instance,omitempty"`
}

type instance struct {
	UID      string  `json:"uid,omitempty"`
	SOPClass *coding `json:"sopClass,omitempty"`
	Number   int     `json:"number,omitempty"`
	Title    string  `json:"title,omitempty"`
}

type supportingInfo struct {
	Sequence       int        `json:"sequence,omitempty"`
	Category       *concept   `json:"category,omitempty"`
	ValueReference *reference `json:"valueReference,omitempty"`
}

type diagnosis struct {
	Sequence           int        `json:"sequence,omitempty"`
	DiagnosisReference *reference `json:"diagnosisReference,omitempty"`
	Type               []concept  `json:"type,omitempty"`
}

type procedure struct {
	Sequence           int        `json:"sequence,omitempty"`
	ProcedureReference *reference `json:"procedureReference,omitempty"`
}

type insurance struct {
	Sequence int        `json:"sequence,omitempty"`
	Focal    *bool      `json:"focal,omitempty"`
	Coverage *reference `json:"coverage,omitempty"`
}

type claimItem struct {
	Sequence                int            `json:"sequence,omitempty"`
	DiagnosisSequence       []int          `json:"diagnosisSequence,omitempty"`
	ProcedureSequence       []int          `json:"procedureSequence,omitempty"`
	InformationSequence     []int          `json:"informationSequence,omitempty"`
	Category                *concept       `json:"category,omitempty"`
	ProductOrService        *concept       `json:"productOrService,omitempty"`
	ServicedPeriod          *period        `json:"servicedPeriod,omitempty"`
	LocationCodeableConcept *concept       `json:"locationCodeableConcept,omitempty"`
	Encounter               []reference    `json:"encounter,omitempty"`
	Net                     *money         `json:"net,omitempty"`
	Adjudication            []adjudication `json:"adjudication,omitempty"`
}

type adjudication struct {
	Category *concept `json:"category,omitempty"`
	Amount   *money   `json:"amount,omitempty"`
}

type payment struct {
	Amount *money `json:"amount,omitempty"`
}
