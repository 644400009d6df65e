package problem

import (
	"sync"
	"time"
	_ "time/tzdata" // verdicts must not depend on which zones the machine has installed

	"parley/engine/fault"
)

// zones memoises LoadZone, which otherwise reads the zone's file on every call. Only real zones enter it.
var zones sync.Map

// LoadZone returns the zone with an IANA name or an offset such as "+05:30"; "" is UTC.
func LoadZone(name string) (*time.Location, error) {
	if known, ok := zones.Load(name); ok {
		zone, _ := known.(*time.Location)
		return zone, nil
	}
	zone, err := time.LoadLocation(name)
	if offset, offsetErr := time.Parse("-07:00", name); offsetErr == nil {
		_, seconds := offset.Zone()
		zone, err = time.FixedZone(name, seconds), nil
	}
	if err != nil || name == "Local" {
		return nil, fault.Invalidf("%q is not a time zone; use a name such as Europe/Berlin", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

// Zone returns the first of the named zones that exists, or else UTC.
func Zone(names ...string) *time.Location {
	for _, name := range names {
		if zone, err := LoadZone(name); name != "" && err == nil {
			return zone
		}
	}
	return time.UTC
}
