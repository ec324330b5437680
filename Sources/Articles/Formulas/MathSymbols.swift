/// TeX's names for the symbols of mathematics, and the role that each symbol has.
enum MathSymbols {
    static let byCommand: [String: String] = Dictionary(pairs.map { ($0.command, $0.symbol) }) { first, _ in first }
    static let commands: [String: String] = Dictionary(pairs.map { ($0.symbol, $0.command) }) { first, _ in first }

    static let functions: Set<String> = Set(
        """
        arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr \
        sec sin sinh sup tan tanh argmax argmin
        """.split(separator: " ").map(String.init))

    /// Combining characters, by command.
    static let accents: KeyValuePairs<String, Character> = [
        "hat": "\u{302}", "widehat": "\u{302}", "tilde": "\u{303}", "widetilde": "\u{303}", "bar": "\u{304}",
        "overline": "\u{305}", "breve": "\u{306}", "dot": "\u{307}", "ddot": "\u{308}", "check": "\u{30C}",
        "acute": "\u{301}",
        "grave": "\u{300}", "vec": "\u{20D7}", "underline": "\u{332}",
    ]

    static func role(of symbol: String) -> Formula.Role {
        if functions.contains(symbol) { return .function }
        guard symbol.count == 1, let sign = symbol.first else { return .operand }
        return roles[sign] ?? .operand
    }

    private static let roles: [Character: Formula.Role] = {
        let signs: KeyValuePairs<Formula.Role, String> = [
            .binary: "+-−±∓×÷⋅·∗∘∙⊕⊖⊗⊙∪∩∧∨∖⊔⊓⊎⋆⋄◁▷",
            .relation: "=<>≠≤≥≪≫≈≃≅≡≢∼∝≺≻⪯⪰⊂⊃⊆⊇⊊⊄⊈⊑⊒∈∉∋⊢⊣⊨∣∤∥→←↔⇒⇐⇔⟶⟵⟹⟸⟺↦↪⇝⇌↑↓≔≜≐≲≳:",
            .largeOperator: "∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂", .opening: "([{⟨⌊⌈⟦", .closing: ")]}⟩⌋⌉⟧", .punctuation: ",;",
        ]
        return Dictionary(uniqueKeysWithValues: signs.flatMap { role, signs in signs.map { ($0, role) } })
    }()

    /// Where several commands give one symbol, the usual one is first.
    private static let pairs: [(command: String, symbol: String)] = """
        alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ lambdaλ muμ nuν xiξ omicronο \
        piπ varpiϖ rhoρ varrhoϱ sigmaσ varsigmaς tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω \
        GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ \
        pm± mp∓ times× div÷ cdot⋅ ast∗ circ∘ bullet∙ oplus⊕ ominus⊖ otimes⊗ odot⊙ cup∪ cap∩ wedge∧ land∧ vee∨ lor∨ setminus∖ \
        sqcup⊔ sqcap⊓ uplus⊎ star⋆ diamond⋄ triangleleft◁ triangleright▷ \
        neq≠ ne≠ leq≤ le≤ leqslant≤ geq≥ ge≥ geqslant≥ ll≪ gg≫ approx≈ simeq≃ cong≅ equiv≡ sim∼ propto∝ prec≺ succ≻ preceq⪯ \
        succeq⪰ subset⊂ supset⊃ subseteq⊆ supseteq⊇ subsetneq⊊ sqsubseteq⊑ sqsupseteq⊒ in∈ notin∉ ni∋ vdash⊢ dashv⊣ models⊨ \
        vDash⊨ mid∣ nmid∤ parallel∥ coloneqq≔ triangleq≜ doteq≐ lesssim≲ gtrsim≳ \
        to→ rightarrow→ leftarrow← gets← leftrightarrow↔ Rightarrow⇒ Leftarrow⇐ Leftrightarrow⇔ longrightarrow⟶ longleftarrow⟵ \
        implies⟹ Longrightarrow⟹ impliedby⟸ Longleftarrow⟸ iff⟺ Longleftrightarrow⟺ mapsto↦ hookrightarrow↪ leadsto⇝ \
        rightleftharpoons⇌ uparrow↑ downarrow↓ \
        sum∑ prod∏ coprod∐ int∫ iint∬ iiint∭ oint∮ bigcup⋃ bigcap⋂ bigvee⋁ bigwedge⋀ bigoplus⨁ bigotimes⨂ \
        langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ llbracket⟦ rrbracket⟧ Vert‖ lVert‖ rVert‖ \
        infty∞ partial∂ nabla∇ forall∀ exists∃ nexists∄ neg¬ lnot¬ emptyset∅ varnothing∅ alephℵ hbarℏ ellℓ Reℜ Imℑ wp℘ top⊤ \
        bot⊥ perp⊥ angle∠ triangle△ square□ Box□ blacksquare∎ prime′ dagger† degree° therefore∴ because∵ checkmark✓ \
        ldots… dots… dotsc… cdots⋯ dotsb⋯ vdots⋮ ddots⋱ \
        lt< gt> colon: vert| lvert| rvert| lbrace{ rbrace} lbrack[ rbrack] backslash\\
        """.split(separator: " ").map { (String($0.dropLast()), String($0.suffix(1))) }
}

/// The alphabets in which a letter means something else than in the ordinary one.
enum MathAlphabet {
    case bold, script, fraktur, doubleStruck

    /// Unicode had these letters before the rest of their alphabets, and left gaps there.
    private var olderLetters: [Character: Character] {
        let (plain, styled) =
            switch self {
            case .bold: ("", "")
            case .script: ("BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ")
            case .fraktur: ("CHIRZ", "ℭℌℑℜℨ")
            case .doubleStruck: ("CHNPQRZ", "ℂℍℕℙℚℝℤ")
            }
        return Dictionary(uniqueKeysWithValues: zip(plain, styled))
    }

    /// Each range of plain scalars, with the scalar that its first one becomes.
    private var ranges: [(plain: ClosedRange<UInt32>, start: UInt32)] {
        let latin = { (start: UInt32) -> [(ClosedRange<UInt32>, UInt32)] in
            [(0x41...0x5A, start), (0x61...0x7A, start + 26)]
        }
        return switch self {
        case .bold: latin(0x1D400) + [(0x30...0x39, 0x1D7CE), (0x391...0x3A9, 0x1D6A8), (0x3B1...0x3C9, 0x1D6C2)]
        case .script: latin(0x1D49C)
        case .fraktur: latin(0x1D504)
        case .doubleStruck: latin(0x1D538) + [(0x30...0x39, 0x1D7D8)]
        }
    }

    func applied(to text: String) -> String {
        let letters = text.map { character -> Character in
            guard let scalar = character.unicodeScalars.first, character.unicodeScalars.count == 1,
                let range = ranges.first(where: { $0.plain.contains(scalar.value) }),
                let styled = Unicode.Scalar(range.start + scalar.value - range.plain.lowerBound)
            else { return character }
            return olderLetters[character] ?? Character(styled)
        }
        return String(letters)
    }
}

/// A superscript or a subscript.
enum Shift {
    case up, down

    private static let raised: [Character: Character] = Dictionary(
        uniqueKeysWithValues: zip(
            "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀ"))
    private static let lowered: [Character: Character] = Dictionary(
        uniqueKeysWithValues: zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"))

    /// Nil unless Unicode has a shifted form of every character.
    func letters(of text: String) -> String? {
        let shifted = text.compactMap { (self == .up ? Self.raised : Self.lowered)[$0] }
        return shifted.count == text.count ? String(shifted) : nil
    }

    /// As shifted letters, or else as `^x` or `^(xy)`.
    func applied(to text: String) -> String {
        if self == .up, text.allSatisfy("′″†".contains) { return text }
        if self == .up, text == "∘" { return "°" }
        // A word is hard to read in these letters.
        let isWord = text.count > 3 && text.allSatisfy(\.isLetter)
        return (isWord ? nil : letters(of: text)) ?? (self == .up ? "^" : "_") + (text.count > 1 ? "(\(text))" : text)
    }
}
