import NewsbellText
import Testing

struct AddressTests {
    /// Libraries hold hashes of these strings, so no expected value here may ever change.
    @Test(arguments: [
        ("https://a.example", "a.example"), ("HTTP://WWW.A.Example/", "a.example"),
        ("https://a.example/Notes/", "a.example/Notes"), ("https://a.example//x//", "a.example//x/"),
        ("https://a.example:443/x", "a.example:443/x"), ("http://127.0.0.1:8080", "127.0.0.1:8080"),
        ("http://[::1]:8080/x", "[::1]:8080/x"), ("https://ada:secret@a.example/x", "a.example/x"),
        ("https://a.example/a/../b/./c", "a.example/a/../b/./c"), ("https://a.example./x", "a.example./x"),
        ("https://a.example/caf%C3%a9%20x%2F", "a.example/café x/"), ("https://a.example/a b", "a.example/a b"),
        ("https://a.example/100%?q=%7e+%C3", "a.example/100%?q=%7e+%C3"),
        ("https://Bücher.example/ü?ü", "bücher.example/ü?ü"),
        ("https://xn--bcher-kva.example", "xn--bcher-kva.example"),
        ("https://a.example?b=2&a=1", "a.example?b=2&a=1"), ("https://a.example/x/?", "a.example/x"),
        ("https://a.example/x?utm_source=a&id=1&&fbclid=2&ref=3", "a.example/x?id=1"),
        ("https://a.example/?rss", "a.example?rss"), ("https://a.example/x?source=", "a.example/x"),
        ("https://a.example/x#part?y", "a.example/x"), ("https://a.example/#/inbox?y#z", "a.example#/inbox?y#z"),
        ("https://a.example/x?id=1#!y", "a.example/x?id=1#!y"), ("https://a.example/@ada;v=1", "a.example/@ada;v=1"),
        ("https://b.example/web/1/https://a.example/", "b.example/web/1/https://a.example"),
    ])
    func identitiesNeverChange(address: String, identity: String) {
        #expect(WebAddress(address)?.identity == identity)
    }

    @Test(arguments: [
        ("https://A.example/y", "https://ada:secret@A.example/y"), ("http://a.example/y", "http://a.example/y"),
        ("https://a.example:8/y", "https://a.example:8/y"), ("https://kai:own@b.example/", "https://b.example/"),
    ])
    func aPasswordStaysWithItsOrigin(target: String, result: String) {
        #expect(target.carryingPassword(of: "https://ada:secret@a.example/x") == result)
    }

    @Test(arguments: [
        "file:///etc/hosts", "javascript:alert(1)", "-x", "a.example", "http://", "http://a\nb", "ftp://a.example",
        "http:/a.example", "http:///a.example", "http://a b/", "http://a.example:99999",
        #"http://a.example\@b.example"#,
    ])
    func onlyWellFormedHTTPAddressesAreAccepted(text: String) {
        #expect(WebAddress(text) == nil)
    }

    @Test func anAddressGivesItsParts() throws {
        let address = try #require(WebAddress("HTTPS://ada@WWW.A.example:8080/a%20b?q=x+y%2B%C3%A9=&flag&q=2#part"))
        #expect([address.host, address.site, address.path] == ["www.a.example", "a.example", "/a%20b"])
        #expect(address.fragment == "part")
        #expect(["q", "flag", "other"].map(address.parameter) == ["x y+é=", "", nil])
        #expect(WebAddress("http://a.example#")?.path == "/")
        #expect(WebAddress("http://a.example#")?.fragment == nil)
    }

    @Test(arguments: [
        ("g", "https://a.example/b/c/g"), ("./g/", "https://a.example/b/c/g/"), ("../g", "https://a.example/b/g"),
        ("../../../g", "https://a.example/g"), ("/g/../h", "https://a.example/h"), ("..", "https://a.example/b/"),
        ("?y", "https://a.example/b/c/d?y"), ("#s", "https://a.example/b/c/d?q=/1#s"),
        ("//o.example/x", "https://o.example/x"), ("//[::1]/x", "https://[::1]/x"),
        ("http://o.example", "http://o.example"), ("/é x?é y[]", "https://a.example/%C3%A9%20x?%C3%A9%20y%5B%5D"),
        ("g;x?y#s", "https://a.example/b/c/g;x?y#s"), ("../..", "https://a.example/"),
        ("g/./h/..", "https://a.example/b/c/g/"),
        ("g?y/../x", "https://a.example/b/c/g?y/../x"), ("..g", "https://a.example/b/c/..g"),
        (".", "https://a.example/b/c/"),
        ("g\n\th", "https://a.example/b/c/gh"), ("//o.example?y", "https://o.example/?y"),
        ("./../g", "https://a.example/b/g"),
        ("g?to=http://o.example/", "https://a.example/b/c/g?to=http://o.example/"),
        (#"{"src":"//o.example/x"}"#, nil), ("", nil), ("mailto:ada@a.example", nil), ("javascript:go()", nil),
        ("data:,", nil), ("ftp://o.example", nil),
    ])
    func referencesResolveAsInABrowser(reference: String, resolved: String?) {
        #expect(WebAddress(reference, relativeTo: "https://a.example/b/c/d?q=/1#z/z")?.text == resolved)
    }
}
