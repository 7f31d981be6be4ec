package wire

import (
	"math/bits"
	"time"

	"github.com/jink-json/jink/internal/mem"
)

// The words of "2006-01-" and "02T15:04", and where their digits are.
const (
	dateWord, dateDigits   = zeros ^ ('0'^'-')<<32 ^ ('0'^'-')<<56, 0x00ffff00ffffffff
	clockWord, clockDigits = zeros ^ ('0'^'T')<<16 ^ ('0'^':')<<40, 0xffff00ffff00ffff

	secondsPerDay = 24 * 60 * 60
	// The calendar is counted in years that start in March, from 400 years before year 0,
	// as in Howard Hinnant's date algorithms.
	daysToUnix = 719468 + 146097
)

// ParseTime reads the RFC 3339 time at the start of src as time.Time's UnmarshalText
// would. For any other text, and for a few rare times, size is 0.
func ParseTime(src []byte) (t time.Time, size int) {
	if len(src) < len("2006-01-02T15:04:05Z") {
		return t, 0
	}
	date, clock := mem.Load64(src, 0)^dateWord, mem.Load64(src, 8)^clockWord
	second := twoDigits(src, 17)
	if nonDigits(date)|nonDigits(clock)|date&^dateDigits|clock&^clockDigits != 0 || src[16] != ':' || second > 59 {
		return t, 0
	}
	date, clock = date*10+date>>8, clock*10+clock>>8 // each byte now holds the pair that starts there
	year, month := date&0xff*100+date>>16&0xff, date>>40&0xff
	day, hour, minute := clock&0xff, clock>>24&0xff, clock>>48&0xff
	if month-1 > 11 || day-1 >= uint64(monthDays[month]) || hour > 23 || minute > 59 {
		return t, 0
	}

	nanos := uint64(0)
	if size = 19; src[size] == '.' {
		for size++; size < 29 && isDigit(byteAt(src, size)); size++ {
			nanos = 10*nanos + uint64(src[size]-'0')
		}
		if size == 20 {
			return t, 0
		}
		nanos *= intPowers[(29-size)&15]
	}
	if year, month = year+400, month-3; month > 11 {
		year, month = year-1, month+12
	}
	days := int64(year*365+year/4-year/100+year/400+(153*month+2)/5+day-1) - daysToUnix
	unix := days*secondsPerDay + int64(hour*3600+minute*60+second)

	sign := byteAt(src, size)
	if sign == 'Z' {
		return time.Unix(unix, int64(nanos)).UTC(), size + 1
	}
	hour, minute = twoDigits(src, size+1), twoDigits(src, size+4)
	if sign != '+' && sign != '-' || hour > 23 || minute > 59 || src[size+3] != ':' {
		return t, 0
	}
	offset := int(hour*3600 + minute*60)
	if sign == '-' {
		offset = -offset
	}
	t = time.Unix(unix-int64(offset), int64(nanos))
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, size + len("+07:00")
}

// monthDays leaves leap days to package time.
var monthDays = [13]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// twoDigits returns the value of src[i:i+2], and more than 99 if those are not digits.
func twoDigits(src []byte, i int) uint64 {
	a, b := byteAt(src, i)-'0', byteAt(src, i+1)-'0'
	if a > 9 || b > 9 {
		return 100
	}
	return uint64(10*a + b)
}

// PutTime stores t at dst[i:] as its AppendText would, and returns the index after
// it, or 0 if RFC 3339 has no text for t. It checks no bounds: cap(dst)-i must be at
// least NumberRoom.
func PutTime(dst []byte, i int, t *time.Time) int {
	_, offset := t.Zone()
	const first, span = -62167219200, 3652425 * secondsPerDay // the years 0 to 9999
	seconds := uint64(t.Unix() + int64(offset) - first)
	if seconds >= span || offset%60 != 0 || max(offset, -offset) >= secondsPerDay {
		return 0
	}
	// Neri and Schneider's Euclidean affine functions turn days into a date.
	days, clock := uint32(seconds/secondsPerDay)+(daysToUnix+first/secondsPerDay), uint32(seconds%secondsPerDay)
	century, rest := (4*days+3)/146097, (4*days+3)%146097|3
	year, yearDay := 100*century+rest/1461-400, rest%1461/4
	month, day := (2141*yearDay+197913)>>16, (2141*yearDay+197913)&0xffff/2141+1
	if month > 12 {
		year, month = year+1, month-12
	}
	mem.Store64(dst, i, (pair(year/100)|pair(year%100)<<16|pair(month)<<40)^dateWord)
	mem.Store64(dst, i+8, (pair(day)|pair(clock/3600)<<24|pair(clock/60%60)<<48)^clockWord)
	mem.Store32(dst, i+16, uint32(pair(clock%60)<<8)|':'|'0'<<8|'0'<<16|'.'<<24)
	i += 19
	if nanos := uint64(t.Nanosecond()); nanos != 0 {
		digits := SpreadDigits(nanos % 1e8)
		mem.Store8(dst, i+1, byte('0'+nanos/1e8))
		mem.Store64(dst, i+2, digits|zeros)
		i += 10 - bits.LeadingZeros64(digits)>>3
	}
	if offset == 0 {
		mem.Store8(dst, i, 'Z')
		return i + 1
	}
	sign := uint64('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	mem.Store64(dst, i, sign|(pair(uint32(offset/3600))|pair(uint32(offset/60%60))<<24|'0'|'0'<<8|':'<<16|'0'<<24|'0'<<32)<<8)
	return i + len("+07:00")
}

// pair returns the two digits of v < 100, one in each byte.
func pair(v uint32) uint64 { return uint64(triples[v&1023] >> 8) }
