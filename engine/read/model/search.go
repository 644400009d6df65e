package model

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"parley/engine/access"
	"parley/engine/billing"
	"parley/engine/decide"
	"parley/engine/fault"
	"parley/engine/llm"
	"parley/engine/problem"
	"parley/engine/read/corpus"
)

// Unsourced is the code of the diagnostic for an option that names no page that the search read.
const Unsourced = "search_option_unsourced"

type searchAnswer struct {
	Options []struct {
		URL string `json:"url" jsonschema:"the page that its facts come from"`
		foundOption
	} `json:"options"`
}

var searchForm = sync.OnceValue(func() llm.Form { return llm.FormOf[searchAnswer]("search") })

// Search implements decide.Searcher. The pages are not fetched again, so a fact is held to its quote, and the quote to
// nothing. The web changes, so no answer is cached.
func (r Reader) Search(ctx context.Context, actor access.Actor, search decide.Search) (corpus.Result, billing.Usage, error) {
	asked, err := question(searchForm(), search)
	if err != nil {
		return corpus.Result{}, billing.Usage{}, err
	}
	findings, err := r.Client.Search(ctx, actor, asked, search.CostCap)
	if err != nil {
		return corpus.Result{}, findings.Usage, err
	}
	var answer searchAnswer
	if err := json.Unmarshal(findings.Answer, &answer); err != nil {
		return corpus.Result{}, findings.Usage, fault.New(fault.Unavailable, "the search's answer can't be read: %w", err)
	}
	found := newGathering(search.Extract, corpus.Settings{NewColumns: len(search.Extract) == 0})
	for _, option := range answer.Options {
		read := slices.IndexFunc(findings.Pages, func(page string) bool { return samePage(page, option.URL) })
		switch {
		case read < 0 || strings.TrimSpace(option.Name) == "":
			found.note(Unsourced, "", fmt.Sprintf("%q is not kept, since its page is not one that the search read", problem.Excerpt(option.Name)))
		case len(found.table.Options) < search.MaxResults:
			found.add(strings.TrimSpace(option.Name), option.Facts, findings.Pages[read])
		}
	}
	return found.result(), findings.Usage, nil
}

// samePage ignores what does not change the page: a fragment, a closing slash, and the tag that the server adds to links.
func samePage(a, b string) bool {
	plain := func(address string) string {
		page, err := url.Parse(strings.TrimSpace(address))
		if err != nil || page.Scheme != "https" && page.Scheme != "http" {
			return ""
		}
		query := page.Query()
		query.Del("utm_source")
		return strings.ToLower(page.Host) + strings.TrimSuffix(page.Path, "/") + "?" + query.Encode()
	}
	return plain(a) != "" && plain(a) == plain(b)
}
