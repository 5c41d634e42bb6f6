package policy

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

// field is an entry of `declassify`. Its name is a key of the result, or a path of keys joined by dots.
type field struct {
	name   string
	schema *jsonschema.Resolved
}

// Declassified is what a tool's schemas make of one result.
type Declassified struct {
	Values   []string // of the fields that passed
	Failed   []string // the configured names that failed
	Complete bool     // the result holds nothing else
}

// Declassify checks a result against the tool's schemas. A field that is absent
// neither passes nor fails; a result that is no object fails them all. Only a
// whole result is checked, since a cut can shorten a value until it passes.
func (t *Tool) Declassify(result content.Text) Declassified {
	if len(t.fields) == 0 || result.State != content.Whole || content.Unclosed(result.Raw) {
		return Declassified{}
	}
	encoded, _ := content.JSON(result.Raw)
	object := gjson.Parse(encoded)
	if !object.IsObject() || !gjson.Valid(encoded) {
		var d Declassified
		for _, f := range t.fields {
			d.Failed = append(d.Failed, f.name)
		}
		return d
	}
	d := Declassified{Complete: true}
	d.check(t.fields, "", object)
	d.Complete = d.Complete && len(d.Values) > 0
	return d
}

// check visits every member, so that a repeated key cannot hide a second value.
// It descends only as far as a configured name does.
func (d *Declassified) check(fields []field, prefix string, object gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		path := prefix + key.Str
		i := slices.IndexFunc(fields, func(f field) bool { return f.name == path })
		switch {
		case i >= 0 && value.Type != gjson.JSON && fields[i].schema.Validate(value.Value()) == nil:
			d.Values = append(d.Values, strings.Clone(value.String()))
		case i >= 0:
			d.Complete = false
			if !slices.Contains(d.Failed, fields[i].name) {
				d.Failed = append(d.Failed, fields[i].name)
			}
		case value.IsObject() && slices.ContainsFunc(fields, func(f field) bool { return strings.HasPrefix(f.name, path+".") }):
			d.check(fields, path+".", value)
		default:
			d.Complete = false
		}
		return true
	})
}
