package pool

import "testing"

func TestBufferIsInProportionToRequest(t *testing.T) {
	Put(Get(16 << 20))
	for n := 0; n < 1<<20; n += n/3 + 1 {
		b := Get(n)
		if len(b) != 0 || cap(b) < n || cap(b) > max(2*n, MinSize) {
			t.Errorf("Get(%d) has length %d and capacity %d", n, len(b), cap(b))
		}
		Put(b)
	}
}

func TestOddCapacitiesAreNotLent(t *testing.T) {
	for _, size := range []int{0, 64, MinSize + 1, 3 * MinSize} {
		odd := make([]byte, size)
		Put(odd)
		if b := Get(size / 2)[:1]; size > 0 && &b[0] == &odd[0] {
			t.Errorf("a buffer of %d bytes was lent", size)
		}
	}
}
