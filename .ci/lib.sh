# Shared by the scripts in this folder, which source it from the root of the checkout.

# The two supported toolchains. The go command fetches whichever is not installed.
old_go=${JINK_OLD_GO:-go1.26.8}
new_go=${JINK_NEW_GO:-go1.27.3}
export GOWORK=off

# The files that git tracks or would track, each ended by a NUL.
checkout_files() {
	git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -r -d '' file; do
		if [ -e "$file" ]; then printf '%s\0' "$file"; fi
	done
}

# The folder of every Go module in the checkout, except those in testdata, which need "jink go".
modules() {
	checkout_files go.mod '*/go.mod' ':!*/testdata/*' | xargs -0 -n1 dirname | sort
}

# Copies the checkout, as it stands, into a new git repository at $1.
snapshot() {
	mkdir -p "$1"
	checkout_files | tar --null -T - -cf - | tar -C "$1" -xf -
	git -C "$1" init -q -b main
	git -C "$1" add -A
	git -C "$1" -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false commit -q -m snapshot
}

# Removes a temporary folder, which may hold a read-only module cache.
discard() {
	chmod -R u+w "$1" && rm -rf "$1"
}
