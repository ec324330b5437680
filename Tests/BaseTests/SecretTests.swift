import NewsbellText
import Testing

@testable import TestSupport

struct SecretTests {
    /// Libraries identify feeds by these strings, so no expected value here may ever change.
    @Test(arguments: [
        ("https://ada:secret@A.example:443/x", "https://***12c2@A.example:443/x"),
        ("https://ada:p/s#@a.example/", "https://***12c2@a.example/"),
        ("https://ada:p@s@a.example/ tech", "https://***12c2@a.example/ tech"),
        ("https://a.example/?id=1&apiKey=ada#top", "https://a.example/?id=1&apiKey=***12c2#top"),
        ("https://a.example/?u=https://b.example/?sig=ada", "https://a.example/?u=https://b.example/?sig=***12c2"),
        ("https://ada@a.example, https://ada@b.example", "https://***12c2@a.example, https://***12c2@b.example"),
        ("https://a.example/@ada?to=b@c&token=", "https://a.example/@ada?to=b@c&token="),
        ("https://a.example:80/@ada", "https://a.example:80/@ada"), ("search:a@b", "search:a@b"),
    ])
    func maskedAddressesNeverChange(address: String, masked: String) {
        #expect(address.maskingSecrets == masked)
        #expect(masked.maskingSecrets == masked)
    }

    @Test(arguments: [
        "https://SECRET@a.example/", "https://:SECRET@a.example/", "https://a.example/?Auth_Token=SECRET",
    ])
    func twoSecretsGiveTwoMasks(form: String) {
        let masks = ["one", "two"].map { form.replacing("SECRET", with: $0).maskingSecrets }
        #expect(masks[0] != masks[1])
        #expect(!masks[0].contains("one"))
    }

    @Test(arguments: [
        ("https://ada:x@a.example/?key=1", "https://a.example/"),
        ("https://a.example/?key=1&id=2&pass=3", "https://a.example/?id=2"),
        ("https://a.example/?id=2&sig=3#top", "https://a.example/?id=2#top"),
        ("https://a.example/?id=2", "https://a.example/?id=2"),
    ])
    func secretsCanBeLeftOut(address: String, bare: String) {
        #expect(address.withoutSecrets == bare)
        #expect(address.hasSecret == (address != bare))
    }

    @Test(arguments: SeededRandom.seeds) func noTextBeforeASecretLetsItThrough(seed: Int) {
        var random = SeededRandom(seed)
        for _ in 0..<500 {
            let noise = random.text(["https://", "@", "?", "&key=", "a.example/", ":"], upTo: 12)
            let text = noise + " https://a.example/?token=hush"
            #expect(!text.maskingSecrets.contains("hush"), "\(text.debugDescription)")
            #expect(!text.withoutSecrets.contains("token=hush"), "\(text.debugDescription)")
        }
    }
}
