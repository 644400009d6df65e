package prefs

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/problem"
	"parley/engine/profile"
	"parley/engine/wire"
)

// MaxImport is the most rows that one file may hold.
const MaxImport = 100_000

// Imported says what an import did.
type Imported struct {
	Added int `json:"added"`
	// Known counts the rows that were here already, by id or by wording, and were left as they are.
	Known int `json:"known"`
}

// importFile is an Archive, or a Page, by itself or in the envelope that --json puts around it.
type importFile struct {
	Items   importRecords `json:"items"`
	Profile []TagValue    `json:"profile"`
	Count   int           `json:"count"`
	Total   int           `json:"total"`
	OK      bool          `json:"ok"`
	Data    *importFile   `json:"data"`
}

type importRecords []Record

// UnmarshalJSONFrom stops at the first row past the limit.
func (r *importRecords) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	*r = importRecords{}
	return wire.List(decoder, r, MaxImport, "preferences")
}

// Import adds the rows of an exported file, all of them or none. A row needs only its statement, and is then a
// proposal. It never changes a row that is here already, so an old export can't bring back what has been retired since.
func (s *Service) Import(ctx context.Context, actor access.Actor, from io.Reader) (Imported, error) {
	file, err := s.readImport(from, actor)
	if err != nil {
		return Imported{}, fault.New(fault.KindOf(err), "nothing was imported: %w", err)
	}
	return apply(ctx, s, actor, func(u *update) (done Imported, err error) {
		fresh, err := u.unknown(file.Items)
		if err != nil {
			return done, err
		}
		for _, record := range slices.Backward(fresh) {
			if err := u.insert(record.Row, record.History...); err != nil {
				return done, err
			}
		}
		for _, tag := range file.Profile {
			if err := u.importTag(tag); err != nil {
				return done, err
			}
		}
		return Imported{Added: len(fresh), Known: len(file.Items) - len(fresh)}, nil
	})
}

// unknown leaves out the records that are here already, and any that would make one wording live twice.
func (u *update) unknown(records []Record) (fresh []Record, err error) {
	live := map[string]bool{}
	for _, record := range records {
		held, err := lookup(u, record.ID)
		if err != nil {
			return nil, err
		}
		twins, err := u.WithWording(record.DedupKey, 1)
		if err != nil {
			return nil, err
		}
		if held != nil || len(twins) > 0 || live[record.DedupKey] && !record.State.Retired() {
			continue
		}
		live[record.DedupKey] = live[record.DedupKey] || !record.State.Retired()
		fresh = append(fresh, record)
	}
	return fresh, nil
}

func (u *update) importTag(tag TagValue) error {
	if held, err := u.Tag(tag.Tag, u.at.Time); err != nil || held.Value != "" && held.From == "" {
		return err
	}
	return u.SetTag(tag.Tag, tag.Value)
}

func (s *Service) readImport(from io.Reader, actor access.Actor) (file importFile, err error) {
	if err := wire.Decode(from, &file); err != nil {
		return file, err
	}
	if file.Data != nil {
		file = *file.Data
	}
	if file.Items == nil {
		return file, fault.Invalidf(`the file has no "items"; it should look like {"items": [{"statement": "Never trade meme coins"}]}`)
	}
	ids := map[string]bool{}
	for i := range file.Items {
		record := &file.Items[i]
		err := s.complete(record, actor)
		if err == nil && ids[record.ID] {
			err = fault.Invalidf("an earlier row has the id %s too", record.ID)
		}
		if err != nil {
			return file, fault.Invalidf("row %d (items[%d]): %w", i+1, i, err)
		}
		ids[record.ID] = true
	}
	for i, tag := range file.Profile {
		if err := cmp.Or(oneOf("tag", tag.Tag, profile.IDs()), checkWords(tag.Value, mostTagValue)); err != nil {
			return file, fault.At(err, "profile", i)
		}
	}
	return file, nil
}

// complete fills in what a record leaves out, as for a row added by hand, and checks the whole.
func (s *Service) complete(record *Record, actor access.Actor) error {
	row := &record.Row
	row.Statement = oneLine(row.Statement)
	if row.DedupKey == "" || row.Kind == "" || row.Dimension == "" {
		found, err := s.describe(Wording{Text: row.Statement, Kind: row.Kind, Dimension: row.Dimension})
		if err != nil {
			return err
		}
		row.Kind, row.Dimension, row.Structured = found.Kind, found.Dimension, cmp.Or(row.Structured, found.Structured)
		row.BridgesUserTag = cmp.Or(row.BridgesUserTag, tagOf(*row))
	}
	if row.ID == "" {
		row.ID = s.env.ID(idPrefix)
	}
	row.UserID, row.DedupKey = actor.UserID, row.dedupKey()
	row.State, row.Source = cmp.Or(row.State, Proposed), cmp.Or(row.Source, Manual)
	row.Confidence, row.TimesObserved = cmp.Or(row.Confidence, proposedConfidence), cmp.Or(row.TimesObserved, 1)
	row.CreatedAt = cmp.Or(row.CreatedAt, s.now())
	row.UpdatedAt = cmp.Or(row.UpdatedAt, row.CreatedAt)
	if row.State == Active {
		row.ApprovedAt = cmp.Or(row.ApprovedAt, row.UpdatedAt)
	}
	if len(record.History) == 0 {
		record.History = []Event{{Name: WasImported, To: row.State, At: s.now()}}
	}
	return cmp.Or(row.validate(), row.validateKeeping(), record.validateHistory())
}

var wholeID = regexp.MustCompile(`^` + idPrefix + `[0-9a-f]{12}$`)

// validateKeeping checks the fields that only the service sets, outside of an import.
func (r Row) validateKeeping() error {
	switch {
	case !wholeID.MatchString(r.ID):
		return fault.Invalidf("the id %q is not pref_ and 12 hex digits; leave it out to get a new one", problem.Excerpt(r.ID))
	case r.Replaces != "" && (!wholeID.MatchString(string(r.Replaces)) || string(r.Replaces) == r.ID):
		return fault.Invalidf("replaces must be the whole id of another row")
	case r.Confidence < 0 || r.Confidence > 1:
		return fault.Invalidf("the confidence must be between 0 and 1")
	case r.TimesObserved < 0 || r.TimesViolated < 0:
		return fault.Invalidf("times_observed and times_violated can't be negative")
	case r.BridgesUserTag != "" && !slices.Contains(profile.IDs(), string(r.BridgesUserTag)):
		return oneOf("bridges_user_tag", string(r.BridgesUserTag), profile.IDs())
	}
	return cmp.Or(oneOf("state", r.State, States()), oneOf("source", r.Source, []Source{Mined, Manual}))
}

func (r Record) validateHistory() error {
	var state State
	for i, event := range r.History {
		err := oneOf("name", event.Name, []EventName{
			WasProposed, WasAutoActivated, WasAdded, WasEdited, WasRestored, WasImported,
			WasApproved, WasRejected, WasDeprecated, WasUndone, WasReplaced, WasObserved, WasPaused, WasResumed,
		})
		switch {
		case err != nil:
		case event.At.IsZero():
			err = fault.Invalidf(`the event needs its time in "at"`)
		case event.From != state || i > 0 && event.To != state && !state.leadsTo(event.To):
			err = fault.Invalidf("the event does not follow from the one before; leave the history out to start it afresh")
		case event.Quote != "":
			err = checkWords(event.Quote, MaxEvidence)
		}
		if err != nil {
			return fault.At(err, "history", i)
		}
		state = event.To
	}
	if state != r.State {
		return fault.Invalidf("the row is %s but its history ends elsewhere; leave the history out to start it afresh", r.State)
	}
	return nil
}
