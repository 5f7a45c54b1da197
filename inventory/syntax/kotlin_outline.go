package syntax

// OutlineKotlin reads the tokens and declarations of a Kotlin file.
func OutlineKotlin(source string) *Outline {
	o := &Outline{Source: source, Kotlin: true}
	o.lex()
	o.Decls = o.members(Span{1, len(o.Tokens) - 1})
	return o
}

func kotlinModifier(word, next string) Modifiers {
	switch word {
	case "abstract", "sealed":
		return IsAbstract
	case "override":
		return IsOverride
	case "private":
		return IsPrivate
	case "companion":
		return IsCompanion
	case "enum":
		return IsEnum
	case "external":
		return IsNative
	case "operator":
		return IsOperator
	case "data":
		return IsData
	case "public", "internal", "protected", "open", "final", "const", "lateinit", "inline", "noinline", "crossinline",
		"suspend", "infix", "tailrec", "inner", "value", "annotation", "expect", "actual", "vararg":
		return otherModifier
	case "fun":
		if next == "interface" {
			return otherModifier
		}
	}
	return 0
}

// kotlinDecl reads the declaration whose keyword is at i, and returns its end, or 0 if there is none.
func (o *Outline) kotlinDecl(i, limit int, d *Decl) int {
	d.NameAt = i
	switch keyword := o.Word(i); keyword {
	case "class":
		return o.kotlinClass(i, limit, d)
	case "interface":
		d.Kind = InterfaceDecl
		return o.kotlinClass(i, limit, d)
	case "object":
		d.Kind, d.Name = ObjectDecl, "Companion"
		return o.kotlinClass(i, limit, d)
	case "fun":
		d.Kind = FunctionDecl
	case "val", "var":
		d.Kind = PropertyDecl
	case "typealias":
		d.Kind = AliasDecl
	case "init", "constructor":
		d.Kind, d.Name = InitDecl, keyword
	default:
		return 0
	}
	end := o.kotlinDeclEnd(i+1, limit)
	if i++; d.Kind != InitDecl {
		i = o.kotlinName(o.typeParams(i, d), end, d)
	}
	if o.Kind(i) == '(' {
		d.Params, i = o.kotlinParams(o.Inside(i), nil), o.Next(i)
	}
	if o.Kind(i) == ':' {
		d.Type.From = i + 1
		for i < end && o.Kind(i) != '=' && o.Kind(i) != '{' && o.Word(i) != "by" && o.Word(i) != "get" {
			i = o.Next(i)
		}
		d.Type.To = i
	}
	switch {
	case d.Kind == AliasDecl:
		d.Type = Span{i + 1, end}
	case o.Kind(i) == '{':
		d.Body = o.Inside(i)
	case o.Word(i) == "get" && o.Kind(i+3) == '=':
		d.Body = Span{i + 4, end}
	case i < end:
		d.Body = Span{i + 1, end}
	}
	return end
}

// kotlinDeclEnd looks for the next declaration, which is surer than following an expression.
func (o *Outline) kotlinDeclEnd(i, limit int) int {
	for i < limit && o.Kind(i) != ';' {
		if before := o.Kind(i - 1); (o.Tokens[i].First || before == '}') && before != '=' && before != ':' && o.Word(i-1) != "by" {
			keyword := o.prefix(i, &Decl{})
			switch o.Word(keyword) {
			case "class", "interface", "object", "fun", "val", "var", "typealias", "init", "constructor":
				return i
			}
			i = keyword
		}
		i = o.Next(i)
	}
	return min(i, limit)
}

// kotlinName reads a name with its receiver type, and returns the token after it.
func (o *Outline) kotlinName(i, limit int, d *Decl) int {
	from := i
	for i < limit {
		next := o.SkipTypeArguments(o.Next(i))
		if o.Kind(next) == '?' {
			next++
		}
		if o.Kind(next) != '.' {
			d.Name, d.NameAt, d.Receiver = o.Word(i), i, Span{from, max(i-1, from)}
			return next
		}
		i = next + 1
	}
	return limit
}

func (o *Outline) kotlinClass(i, limit int, d *Decl) int {
	if i++; o.Kind(i) == WordToken && !o.Tokens[i].First {
		d.Name, d.NameAt = o.Word(i), i
		i++
	}
	i = o.typeParams(i, d)
	var constructor Decl
	if at := o.prefix(i, &constructor); o.Word(at) == "constructor" && d.Kind == ClassDecl {
		d.Annotations, i = append(d.Annotations, constructor.Annotations...), at+1
	}
	if o.Kind(i) == '(' {
		d.Params, i = o.kotlinParams(o.Inside(i), d), o.Next(i)
	}
	if o.Kind(i) == ':' || o.Word(i) == "where" {
		from, end := i+1, o.kotlinDeclEnd(i+1, limit)
		for i < end && o.Kind(i) != '{' {
			i = o.Next(i)
		}
		for super := range o.Items(Span{from, i}) {
			if o.Kind(super.From+1) != ':' && o.Kind(from-1) == ':' {
				d.Supers = append(d.Supers, super)
			}
		}
	}
	return o.classBody(i, d)
}

// kotlinParams reads parameters. Those of a class become its properties too, val or
// not, since its initialisers can name them all.
func (o *Outline) kotlinParams(s Span, class *Decl) (params []JVMParam) {
	for item := range o.Items(s) {
		property := Decl{Kind: PropertyDecl, Span: item}
		i := o.prefix(item.From, &property)
		if word := o.Word(i); word == "val" || word == "var" {
			i++
		}
		end := i
		for end < item.To && o.Kind(end) != '=' {
			end = o.Next(end)
		}
		param := JVMParam{Name: o.Word(i), Type: Span{i + 2, end}, Default: Span{end + 1, item.To}}
		if params = append(params, param); class != nil {
			member := property
			member.Name, member.NameAt, member.Type, member.Body = param.Name, i, param.Type, param.Default
			class.Members = append(class.Members, &member)
		}
	}
	return params
}
