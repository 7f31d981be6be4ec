//go:build jinkchecked

package pool

import "testing"

func TestSecondHolderIsCaught(t *testing.T) {
	for name, misuse := range map[string]func([]byte){
		"put back twice": noteReturned,
		"written to":     func(b []byte) { b[100] = '1'; noteTaken(b) },
	} {
		t.Run(name, func(t *testing.T) {
			b := make([]byte, MinSize)
			noteReturned(b)
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse(b)
		})
	}
}
