package problem

// Evidence is one thing that a side sent, kept so that each rule can be traced to it.
type Evidence struct {
	ID              string       `json:"evidence_id"`
	PartyID         string       `json:"party_id"`
	Kind            EvidenceKind `json:"kind"`
	Text            string       `json:"text,omitempty"`
	SaidBy          string       `json:"said_by,omitempty"`
	Source          string       `json:"source,omitempty"`
	Authority       string       `json:"authority,omitempty"`
	MatterRelevance string       `json:"matter_relevance,omitempty"`
	Visibility      Visibility   `json:"visibility,omitempty"`
	VisibleTo       []string     `json:"visible_to,omitempty"`
	ContainsOptions bool         `json:"contains_options,omitzero"`
}

// EvidenceKind says what an item of evidence carries.
type EvidenceKind string

// The kinds of evidence. Explicit is the older name for a statement on a person's behalf.
const (
	Instruction    EvidenceKind = "instruction"
	PrincipalQuote EvidenceKind = "principal_quote"
	AgentSummary   EvidenceKind = "agent_summary"
	InferredMemory EvidenceKind = "inferred_memory"
	MemoryFile     EvidenceKind = "memory_file"
	SystemRecord   EvidenceKind = "system_record"
	Structured     EvidenceKind = "structured"
	Explicit       EvidenceKind = "explicit"
)

// Visibility is who may see an item of evidence and the rules read from it. It wins over the permission table.
type Visibility string

// The visibilities. VisibleByTable, like "", follows the permission table.
const (
	VisibleByTable    Visibility = "party"
	VisiblePrivate    Visibility = "private"
	VisibleNamed      Visibility = "named"
	VisibleAllParties Visibility = "all_parties"
	VisibleMediator   Visibility = "mediator_only"
)
