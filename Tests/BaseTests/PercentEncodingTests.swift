import NewsbellText
import Testing

struct PercentEncodingTests {
    @Test func whatIsPickedAndWhatIsNotASCIIIsEscaped() {
        #expect("Gödel (film)\t".percentEncoded { $0.isWhitespace } == "G%C3%B6del%20(film)%09")
    }
}
