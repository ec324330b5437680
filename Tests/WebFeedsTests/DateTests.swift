import NewsbellWebFeeds
import Testing

@testable import TestSupport

struct DateTests {
    /// 2026-03-05 14:02:00 UTC.
    static let time = 1_772_719_320

    @Test(arguments: [
        "Thu, 05 Mar 2026 14:02:00 GMT", "5 Mar 26 14:02 +0000", "Thursday, 05 March 2026 06:02:00 PST",
        "Do, 05 Mar 2026 15:02:00 +01:00", "Thu, 05 Mar 2026 14:02:00.123 Z", "March 5, 2026 14:02:00 UT",
        "Thu, 05 Mar 2026 16:02:00 GMT+0200 (EET)", "2026-03-05 14:02:00", "2026-03-05 09:02:00 -0500",
        "Fri, 06 Mar 2026 01:02:00 AEDT", "Thu,05 Mar 2026 22:02:00 GMT+8", "2026/03/05 14:02:00",
        "March 5, 2026 2:02 PM", "Thu, 05 Mar 2026 14:02:00 XYZT", "March 5th, 2026 at 2:02 pm",
        "5th of March 2026 9:02 a.m. EST", "2026-03-05 2:02pm", "05-Mar-2026 15:02:00 +0100 CET",
        "Donnerstag, 5. März 2026, 15:02 Uhr MEZ", "05.03.2026 14:02", "jeudi 5 mars 2026 à 14h02",
        "jue, 05 de marzo de 2026 14:02", "чт, 5 марта 2026 г. 17:02 МСК", "2026. március 5., csütörtök 14:02",
        "Thu Mar  5 14:02:00 UTC 2026", "2026-03-05T15:02:00 +01:00", "2026-03-05 15:02:00+01",
    ])
    func datesAreReadAsTheyAreWritten(date: String) {
        #expect(unixTime(ofFeedDate: date) == Self.time)
    }

    @Test(arguments: [
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "ene feb mar abr may jun jul ago sept oct nov dic", "gen feb mar apr mag giu lug ago set ott nov dic",
        "jan fev mar abr mai jun jul ago set out nov dez", "jan feb mrt apr mei jun jul aug sep okt nov dec",
        "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "ledna února března dubna května června července srpna září října listopadu prosince",
    ])
    func everyMonthIsKnown(names: String) {
        // The Spanish and Italian Tuesday is spelled like March.
        let times = names.split(separator: " ").map { unixTime(ofFeedDate: "mar, 10 \($0) 2026") }
        #expect(times == (1...12).map { unixTime(ofFeedDate: "2026-\($0 < 10 ? "0" : "")\($0)-10") })
    }

    @Test(arguments: ["", "soon", "March 2026", "31 Feb 2026", "03/05/2026", "Mon, 01 Jan 0001 00:00:00 +0000"])
    func whatIsNoSureDateGivesNone(date: String) {
        #expect(unixTime(ofFeedDate: date) == nil)
    }

    @Test(arguments: SeededRandom.seeds) func anyTextGivesAPlausibleTimeOrNone(seed: Int) {
        var random = SeededRandom(seed)
        let pieces = ["2026", "Mar ", "5", "32767", "-", "+", "/", ".", "14:02", "h", "pm", "GMT", "T", "٣"]
        for _ in 0..<2000 {
            let text = random.text(pieces, upTo: 12)
            #expect((0...253_402_300_799).contains(unixTime(ofFeedDate: text) ?? 0), "\(text.debugDescription)")
        }
    }
}
