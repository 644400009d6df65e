package httpapi

import (
	"cmp"
	"context"
	"net/url"
	"strconv"

	"parley/engine/access"
	"parley/engine/fault"
	"parley/engine/phrase"
	"parley/engine/prefs"
	"parley/engine/read/mine"
	"parley/engine/wire"
)

// envelope wraps the replies under /v1/preferences.
type envelope struct {
	OK   bool `json:"ok"`
	Data any  `json:"data"`
}

func enveloped(data any, err error) (any, error) { return envelope{OK: true, Data: data}, err }

func (s *Server) listPreferences(c *call) (any, error) {
	filter, err := filterOf(c.request.URL.RawQuery)
	if err != nil {
		return nil, fault.At(err, "query")
	}
	return enveloped(s.engine.Prefs.List(c.ctx, c.actor, filter))
}

func filterOf(rawQuery string) (prefs.Filter, error) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return prefs.Filter{}, err
	}
	filter := prefs.Filter{
		State: prefs.State(query.Get("state")), Kind: mine.Kind(query.Get("kind")), Dimension: mine.Dimension(query.Get("dimension")),
		Search: query.Get("search"),
	}
	for _, name := range []string{"state", "kind", "dimension", "search", "limit", "offset"} {
		if len(query[name]) > 1 {
			return filter, fault.At(fault.Invalidf("%s is given twice; keep one", name), name)
		}
	}
	if query.Has("limit") {
		// The engine would take a limit of 0 for its default.
		if filter.Limit, err = strconv.Atoi(query.Get("limit")); err != nil || filter.Limit < 1 || filter.Limit > prefs.MaxLimit {
			return filter, fault.At(fault.Invalidf("the limit must be a whole number from 1 to %s", phrase.Number(prefs.MaxLimit)), "limit")
		}
	}
	if filter.Offset, err = strconv.Atoi(cmp.Or(query.Get("offset"), "0")); err != nil || filter.Offset < 0 {
		return filter, fault.At(fault.Invalidf("the offset must be a whole number, 0 or more"), "offset")
	}
	return filter, cmp.Or(
		fault.At(wire.OneOf(filter.State, prefs.States()...), "state"),
		fault.At(wire.OneOf(filter.Kind, mine.Kinds()...), "kind"),
		fault.At(wire.OneOf(filter.Dimension, mine.Dimensions()...), "dimension"))
}

func (s *Server) getPreference(c *call) (any, error) {
	return enveloped(s.engine.Prefs.Get(c.ctx, c.actor, c.request.PathValue("id")))
}

func movePreference(move func(context.Context, access.Actor, string) (prefs.Outcome, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		outcome, err := move(c.ctx, c.actor, c.request.PathValue("id"))
		return enveloped(outcome.Row, err)
	}
}
