package syntax

// OutlineJava reads the tokens and declarations of a Java file.
func OutlineJava(source string) *Outline {
	o := &Outline{Source: source}
	o.lex()
	o.Decls = o.members(Span{1, len(o.Tokens) - 1})
	return o
}

func javaModifier(word string) Modifiers {
	switch word {
	case "abstract":
		return IsAbstract
	case "static":
		return IsStatic
	case "private":
		return IsPrivate
	case "native":
		return IsNative
	case "public", "protected", "final", "synchronized", "volatile", "transient", "default", "strictfp", "sealed":
		return otherModifier
	}
	return 0
}

// javaDecl reads the declaration that starts at i, and returns its end, or 0 if there is none.
func (o *Outline) javaDecl(i, limit int, d *Decl) int {
	if o.Kind(i) == '@' {
		i++
	}
	switch word := o.Word(i); {
	case word == "class", word == "record" && o.Kind(i+1) == WordToken:
		return o.javaClass(i+1, limit, d)
	case word == "interface":
		d.Kind = InterfaceDecl
		return o.javaClass(i+1, limit, d)
	case word == "enum":
		d.Modifiers |= IsEnum
		return o.javaClass(i+1, limit, d)
	case o.Kind(i) == '{':
		d.Kind, d.Name, d.NameAt, d.Body = InitDecl, "init", i, o.Inside(i)
		return o.Next(i)
	case o.Kind(i) == ',': // the next variable of one declaration
		i++
	case word == "" && o.Kind(i) != '<':
		return 0
	}
	if d.Annotated("Override") {
		d.Modifiers |= IsOverride
	}
	i = o.prefix(o.typeParams(i, d), d)
	from := i
	for i < limit && (o.Kind(i) == WordToken || o.Kind(i) == '.' || o.Kind(i) == '[') {
		if o.Kind(i) == WordToken {
			d.Name, d.NameAt = o.Word(i), i
		}
		i = o.SkipTypeArguments(o.Next(i))
	}
	if d.Name == "" {
		return 0
	}
	d.Type = Span{from, d.NameAt}
	if o.Kind(i) != '(' {
		d.Kind, d.Body = PropertyDecl, Span{i + 1, o.StatementEnd(i)}
		return d.Body.To
	}
	if d.Kind, d.Params = FunctionDecl, o.javaParams(o.Inside(i)); d.Type.Empty() {
		d.Kind, d.Name = InitDecl, "constructor"
	}
	for i < limit && o.Kind(i) != '{' && o.Kind(i) != ';' {
		i = o.Next(i)
	}
	if o.Kind(i) == '{' {
		d.Body = o.Inside(i)
	}
	return o.Next(i)
}

func (o *Outline) javaClass(i, limit int, d *Decl) int {
	d.Name, d.NameAt = o.Word(i), i
	if i = o.typeParams(i+1, d); o.Kind(i) == '(' {
		d.Params, i = o.javaParams(o.Inside(i)), o.Next(i)
	}
	for permitted := false; i < limit && o.Kind(i) != '{'; {
		permitted = permitted || o.Word(i) == "permits"
		end := o.Next(i)
		if o.Kind(end) == WordToken {
			from := end
			if end = o.SkipTypeArguments(o.NameEnd(from) + 1); !permitted {
				d.Supers = append(d.Supers, Span{from, end})
			}
		}
		i = end
	}
	return o.classBody(i, d)
}

func (o *Outline) javaParams(s Span) (params []JVMParam) {
	for item := range o.Items(s) {
		params = append(params, JVMParam{Name: o.Word(item.To - 1), Type: Span{o.prefix(item.From, &Decl{}), item.To - 1}})
	}
	return params
}
