package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// redirect makes the entry points in f, a standard file, call the hooks.
//
// A hooked function is renamed, along with the standard library's own calls of
// it, and a new one that calls the hook takes its name. A type that has a namesake
// in the hooks gets a field that holds one. Its constructor fills
// the field, and its exported methods forward to it when it is filled. So a method
// that a later Go adds stops the build, rather than run on an empty value.
func (b *bundler) redirect(std *unit, f *source) {
	hooks := b.units[hooksFor[std.types.Path()]].types.Scope()
	hookName := func(name string) string {
		if !ast.IsExported(name) {
			return ""
		}
		return b.names[hooks.Lookup(name)]
	}
	for node := range ast.Preorder(f.syntax) {
		switch decl := node.(type) {
		case *ast.TypeSpec:
			if fields, ok := decl.Type.(*ast.StructType); ok && hookName(decl.Name.Name) != "" {
				f.insert(fields.Fields.Opening+1, fmt.Sprintf(holdingOf(decl.Name.Name).fields, hookName(decl.Name.Name)))
			}
		case *ast.FuncDecl:
			name := decl.Name.Name
			switch {
			case decl.Body == nil || !ast.IsExported(name):
			case decl.Recv == nil && hookName(name) != "":
				call := callOf(hookName(name), decl.Type)
				if made := pointedTo(decl.Type.Results); hookName(made) != "" {
					call = fmt.Sprintf(holdingOf(made).constructor, made, hookName(made), hookName(name), argumentsOf(decl.Type))
				}
				head := strings.ReplaceAll(f.between(decl.Pos(), decl.Body.Pos()), "\n", " ")
				f.insert(decl.Pos(), fmt.Sprintf("%s{ %s }; ", head, returning(call, decl.Type)))
			case hookName(pointedTo(decl.Recv)) != "" && len(decl.Recv.List[0].Names) == 1:
				receiver := decl.Recv.List[0].Names[0].Name
				isFilled := fmt.Sprintf(holdingOf(pointedTo(decl.Recv)).isFilled, receiver)
				call := callOf(receiver+".jink."+name, decl.Type)
				f.insert(decl.Body.Lbrace+1, fmt.Sprintf(" if %s { %s };", isFilled, returning(call, decl.Type)))
			}
		}
	}
	b.rename(std, f)
}

// A holding is the code with which a standard type holds its hook, as formats.
type holding struct {
	fields      string // takes the type of the hook
	constructor string // takes the two types, the hook's constructor and its arguments
	isFilled    string // takes the receiver
}

// holdingOf returns the holding for a standard type. Both take one allocation, as some
// programs make a Decoder or an Encoder for each tiny value.
func holdingOf(typeName string) holding {
	if typeName == "Encoder" { // a copy must have settings of its own
		return holding{" jink %s; hasJink bool;", "&%[1]s{jink: %[3]s(%[4]s), hasJink: true}", "%s.hasJink"}
	}
	// The copies of a Decoder share one hook, so that its pooled buffer has one holder.
	return holding{
		fields:      " jink *%s;",
		constructor: "func() *%[1]s { both := new(struct{ outer %[1]s; inner %[2]s }); %[3]s(&both.inner, %[4]s); both.outer.jink = &both.inner; return &both.outer }()",
		isFilled:    "%s.jink != nil",
	}
}

// pointedTo returns T for a list that is just *T, or else "".
func pointedTo(list *ast.FieldList) string {
	if list.NumFields() == 1 {
		if pointer, ok := list.List[0].Type.(*ast.StarExpr); ok {
			return types.ExprString(pointer.X)
		}
	}
	return ""
}

// callOf returns a call of callee with the parameters of signature.
func callOf(callee string, signature *ast.FuncType) string {
	return callee + "(" + argumentsOf(signature) + ")"
}

func argumentsOf(signature *ast.FuncType) string {
	var args []string
	for _, group := range signature.Params.List {
		for _, name := range group.Names {
			args = append(args, name.Name)
			if _, variadic := group.Type.(*ast.Ellipsis); variadic {
				args[len(args)-1] += "..."
			}
		}
	}
	return strings.Join(args, ", ")
}

func returning(call string, signature *ast.FuncType) string {
	if signature.Results.NumFields() == 0 {
		return call + "; return"
	}
	return "return " + call
}
