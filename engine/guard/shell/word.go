package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// longestValue stops variables that are defined by each other from growing without bound.
const longestValue = 1024

var (
	escaped       = regexp.MustCompile(`(?s)\\(.)`)
	escapedQuoted = regexp.MustCompile("\\\\([\"$`\\\\])")
	braceList     = regexp.MustCompile(`^([^{}]*)\{([^{}]*,[^{}]*)\}([^{}]*)$`)
)

// fields expands words into arguments: an unquoted variable is split at spaces, and {a,b} is written out.
func (r *reader) fields(words []*syntax.Word) []string {
	var fields []string
	for _, word := range words {
		value := r.word(word)
		if list := braceList.FindStringSubmatch(word.Lit()); list != nil && len(value) < longestValue {
			for choice := range strings.SplitSeq(list[2], ",") {
				fields = append(fields, list[1]+choice+list[3])
			}
		} else if slices.ContainsFunc(word.Parts, splits) {
			fields = append(fields, strings.Fields(value)...)
		} else {
			fields = append(fields, value)
		}
	}
	return fields
}

func splits(part syntax.WordPart) bool {
	switch part.(type) {
	case *syntax.ParamExp, *syntax.CmdSubst:
		return true
	}
	return false
}

func (r *reader) word(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return r.parts(word.Parts, escaped)
}

func (r *reader) parts(parts []syntax.WordPart, escapes *regexp.Regexp) string {
	var out strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(escapes.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			out.WriteString(singleQuoted(part))
		case *syntax.DblQuoted:
			out.WriteString(r.parts(part.Parts, escapedQuoted))
		case *syntax.ParamExp:
			out.WriteString(r.variable(part))
		default:
			out.WriteString(Unknown)
		}
	}
	return out.String()
}

func singleQuoted(quoted *syntax.SglQuoted) string {
	if !quoted.Dollar {
		return quoted.Value
	}
	value, _, err := expand.Format(&expand.Config{}, quoted.Value, nil)
	if err != nil {
		return Unknown
	}
	return value
}

// variable resolves $NAME and ${NAME}, and no form that changes the value.
func (r *reader) variable(exp *syntax.ParamExp) string {
	if exp.Param != nil && (exp.Short || int(exp.End().Offset()-exp.Pos().Offset()) == len("${}")+len(exp.Param.Value)) {
		if value, set := r.variables[exp.Param.Value]; set {
			return value
		}
	}
	return Unknown
}
