package table_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTimesSpreadOverColumns(t *testing.T) {
	const classes = "name,Date,Start time,End time\nA,3/9/2027,9:00 AM,10:00 AM\nB,3/16/2027,11:00 PM,1:00 AM\nC,3/17/2027,,2:00 PM\n"
	for _, test := range []struct {
		source, hints, warning string
		want                   []string
	}{
		{classes, "", "one span", []string{"time interval: Tue 9 Mar 09:00–10:00 | Tue 16 Mar 23:00 – Wed 17 Mar 01:00 | ?"}},
		{"name,start,end\nA,2027-03-09 09:00,2027-03-09 10:30\n", "zone Europe/Berlin", "", []string{"time interval: Tue 9 Mar 08:00–09:30"}},
		{
			"name,start,end\nA,2027-03-09 09:00,2027-03-09 10:30\n", "end as date", "",
			[]string{"start timestamp: Tue 9 Mar 09:00", "end timestamp: Tue 9 Mar 10:30"},
		},
		{"name,start,end\nA,2027-03-09,2027-03-11\n", "", "", []string{"start timestamp: Tue 9 Mar 2027", "end timestamp: Thu 11 Mar 2027"}},
		{"name,day,time\nA,2027-03-09,2-4pm\n", "", "take their day", []string{"time interval: Tue 9 Mar 14:00–16:00"}},
		{"name,day,time\nA,2027-03-09,14:00\n", "time as text", "", []string{"day timestamp: Tue 9 Mar 2027", "time categorical: 14:00"}},
		{
			"name,date,departs,arrives\nA,2027-05-04,08:25,11:05+1\nB,2027-05-04,19:50,06:10\nC,,07:00,08:00\n", "", "left unknown",
			[]string{"departs timestamp: Tue 4 May 08:25 | Tue 4 May 19:50 | ?", "arrives timestamp: Wed 5 May 11:05 | Wed 5 May 06:10 | ?"},
		},
		{"name,due\nA,Mar 3\nB,Tue 9 Mar\n", "", "have no year", []string{"due categorical: Mar 3 | Tue 9 Mar"}},
		{"name,due\nA,Mar 3\nB,Tue 9 Mar\n", "year 2027", "", []string{"due timestamp: Wed 3 Mar 2027 | Tue 9 Mar 2027"}},
		{"name,due\nA,3 March\nB,9 March\n", "", "have no year", []string{"due categorical: 3 March | 9 March"}},
		{"name,check-in\nA,46570\n", "", "read as dates", []string{"check_in timestamp: Fri 2 Jul 2027"}},
		{"name,date,time\nA,March 9th,14:00\n", "year 2027", "", []string{"time timestamp: Tue 9 Mar 14:00"}},
	} {
		result := read(t, test.source, test.hints)
		if diff := cmp.Diff(test.want, dump(result.Table)[len(result.Table.Options):]); diff != "" {
			t.Errorf("%q as %q (-want +got):\n%s", test.source, test.hints, diff)
		}
		if test.warning != "" && !warned(result, test.warning) {
			t.Errorf("%q: warnings %v lack %q", test.source, result.Warnings, test.warning)
		}
	}
}
