package table_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"parley/engine/read/table"
)

// sampleWorkbook has a cover, then two sheets of options.
func sampleWorkbook(t *testing.T, from1904 bool) string {
	t.Helper()
	file := excelize.NewFile()
	errs := []error{file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}), file.SetCellStr("Sheet1", "A1", "Read me")}
	day := func(date, hour int) time.Time { return time.Date(2027, 3, date, hour, 0, 0, 0, time.UTC) }
	for _, sheet := range []struct {
		name string
		rows [][]any
	}{
		{"Flats", [][]any{
			{"name", "area", "asking", "size", "share", "from", "viewing", "lift", "ref", "trip"},
			{"Linden", "North", 1250.5, 1.234, 0.15, day(4, 0), day(15, 14), true, 1067, 0.0625},
			{"Mill", nil, 980, 0.1 + 0.2000000000000001, 0.075, day(5, 0), day(16, 0), false, 10115, 1.25},
		}},
		{"Cars", [][]any{{"name", "price"}, {"Golf", 9000}}},
	} {
		_, err := file.NewSheet(sheet.name)
		errs = append(errs, err)
		for i, row := range sheet.rows {
			errs = append(errs, file.SetSheetRow(sheet.name, "A"+string(rune('2'+i)), &row))
		}
	}
	for column, format := range map[string]string{
		"C": `#,##0.00\ [$€-407];[Red]-#,##0.00`, "E": "0%", "F": "dd/mm/yy", "G": "m/d/yy h:mm", "I": "00000", "J": "[h]:mm",
	} {
		style, err := file.NewStyle(&excelize.Style{CustomNumFmt: &format})
		errs = append(errs, err, file.SetCellStyle("Flats", column+"3", column+"4", style))
	}
	errs = append(errs, file.MergeCell("Flats", "B3", "B4"))
	saved, err := file.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestAWorkbookIsReadByItsValuesAndFormats(t *testing.T) {
	want := []string{
		"linden = Linden", "mill = Mill", "area categorical: North | North", "asking money: €1,250.50 | €980", "size decimal: 1.234 | 0.3",
		"share decimal: 15% | 7.5%", "from timestamp: Thu 4 Mar 2027 | Fri 5 Mar 2027", "viewing timestamp: Mon 15 Mar 14:00 | Tue 16 Mar 00:00",
		"lift boolean: yes | no", "ref categorical: 01067 | 10115", "trip duration: 1.5 h | 30 h",
	}
	for _, from1904 := range []bool{false, true} {
		result := read(t, sampleWorkbook(t, from1904), "decimal comma")
		if diff := cmp.Diff(want, dump(result.Table)); diff != "" || !warned(result, `sheet "Flats" is read and not "Cars"`) {
			t.Errorf("from 1904 %v: warnings %v\n%s", from1904, result.Warnings, diff)
		}
	}
}

func TestASheetCanBeChosen(t *testing.T) {
	book := sampleWorkbook(t, false)
	if got := read(t, book, "sheet cars").Table.Options[0].ID; got != "golf" {
		t.Errorf("read %q, want golf", got)
	}
	_, err := table.Read(strings.NewReader(book), table.Hints{Sheet: "Boats"})
	if err == nil || !strings.Contains(err.Error(), "Flats and Cars") {
		t.Errorf("a missing sheet gave %v", err)
	}
}

func TestAWorkbookThatUnzipsPastTheLimitIsRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: table.MaxBytes + 1})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := table.Read(&packed, table.Hints{}); err == nil || !strings.Contains(err.Error(), "unzip size exceeds") {
		t.Errorf("got %v", err)
	}
}

// oneSheet saves a workbook with a name and a number on each of two rows, once it has been changed.
func oneSheet(t *testing.T, change func(*excelize.File) error) string {
	t.Helper()
	file := excelize.NewFile()
	err := errors.Join(
		file.SetSheetRow("Sheet1", "A1", &[]any{"name", "x"}), file.SetSheetRow("Sheet1", "A2", &[]any{"A", 1200000}),
		file.SetSheetRow("Sheet1", "A3", &[]any{"B", -5}), change(file))
	saved, saveErr := file.WriteToBuffer()
	if err := errors.Join(err, saveErr); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestAFormatSaysWhatANumberCountsAndNeverScalesIt(t *testing.T) {
	const dollars = "money: $1,200,000 | -$5"
	for format, want := range map[string]string{
		`0.0,,"M"`:                "integer: 1,200,000 | -5",
		`"$"#,##0,"K"`:            dollars,
		`"$"0.00"/mo"`:            dollars,
		`"$"0" est."`:             dollars,
		`_("$"* #,##0.00_);_(@_)`: dollars,
		`#,##0\ "m"`:              "integer: 1,200,000 m | -5 m",
		`0" days"`:                "duration: 1,200,000 days | -5 days",
	} {
		book := oneSheet(t, func(file *excelize.File) error {
			style, err := file.NewStyle(&excelize.Style{CustomNumFmt: &format})
			return errors.Join(err, file.SetCellStyle("Sheet1", "B2", "B3", style))
		})
		if got := show(read(t, book, "").Table, 0); got != want {
			t.Errorf("%s: got %s, want %s", format, got, want)
		}
	}
}

func TestWhatAWorkbookDoesNotShowIsReported(t *testing.T) {
	for want, change := range map[string]func(*excelize.File) error{
		"hidden rows are read like any other (3)": func(file *excelize.File) error { return file.SetRowVisible("Sheet1", 3, false) },
		"no saved value are left unknown (C2)": func(file *excelize.File) error {
			return errors.Join(file.SetCellStr("Sheet1", "C1", "twice"), file.SetCellFormula("Sheet1", "C2", "B2*2"))
		},
	} {
		if result := read(t, oneSheet(t, change), ""); !warned(result, want) {
			t.Errorf("warnings %v lack %q", result.Warnings, want)
		}
	}
}

func TestAMergedTitleAndAMergedHeaderAreNoOptions(t *testing.T) {
	book := oneSheet(t, func(file *excelize.File) error {
		return errors.Join(file.InsertRows("Sheet1", 1, 2), file.SetCellStr("Sheet1", "A1", "Quotes"), file.MergeCell("Sheet1", "A1", "B2"),
			file.InsertRows("Sheet1", 4, 1), file.MergeCell("Sheet1", "A3", "A4"), file.SetCellStr("Sheet1", "B4", "kg"))
	})
	if diff := cmp.Diff([]string{"a = A", "b = B", "x integer: 1,200,000 kg | -5 kg"}, dump(read(t, book, "").Table)); diff != "" {
		t.Error(diff)
	}
}
