import NewsbellModel
import Testing

@testable import NewsbellArticles

struct MediaAndListTests {
    func document(_ html: String) throws -> Document {
        try Document(html: html, base: "https://e.example/")
    }

    @Test(arguments: [
        ("<picture><source srcset='s.jpg 640w, a.jpg 1200w, l.jpg 2400w'><img></picture>", ["a.jpg"]),
        ("<picture><source data-srcset='a.jpg'></picture>", ["a.jpg"]),
        ("<img srcset='w_1,h_1/s.jpg 1x,w_2,h_2/a.jpg 2x'>", ["w_2,h_2/a.jpg"]),
        ("<img src='wait.gif' data-lazy-src='a.jpg' width=1 height=1>", ["a.jpg"]),
        ("<img class=lazy src='wait.gif'><noscript><img src='a.jpg'></noscript><img src='b.jpg'>", ["a.jpg", "b.jpg"]),
        ("<noscript><img src='a.jpg'></noscript><img data-src='s.jpg'>", ["a.jpg"]),
        ("<img data-src='a.jpg'><noscript><img src='count.gif' width=1></noscript>", ["a.jpg"]),
        ("<a href='a.jpg'><img src='s.jpg' width=40></a><a href='/b'><img src='b.jpg'></a>", ["a.jpg", "b.jpg"]),
        ("<table><tr><td><img src=a><td><img src=b><tr><td>One<td>Two</table>", ["a", "b"]),
        ("<img src='a.jpg'><img src='a.jpg'><img src='icon.png' width=16>", ["a.jpg"]),
    ])
    func everyPictureShowsOnce(html: String, files: [String]) throws {
        let kinds = try document(html).blocks.filter(\.isPicture).map(\.kind)
        #expect(kinds == files.map { .picture(address: "https://e.example/" + $0) })
    }

    @Test(arguments: [
        ("It was the goat.", "It was the goat."), ("Low tide", ""), ("IMG_0042", ""), ("scan.PNG", ""),
        ("Old pier", ""),
    ])
    func aPicturesTitleIsItsCaptionUnlessItSaysNothingNew(title: String, caption: String) throws {
        #expect(try document("<img src='old-pier.png' alt='Low tide' title='\(title)'>").plainText == caption)
    }

    @Test func aTitleThatIsAlsoTheCaptionShowsOnce() throws {
        let html = "<figure><img src=a title='At noon'><figcaption>At noon</figcaption></figure>"
        #expect(try document(html).plainText == "At noon")
    }

    @Test(arguments: [
        ("<iframe src='/embed/x-ad-x' title='Rowing'></iframe>", "*[Rowing](https://e.example/embed/x-ad-x)*"),
        ("<iframe data-src='/video/1' src='about:blank'></iframe>", "*[Video](https://e.example/video/1)*"),
        ("<iframe src='/map'></iframe>", "*[Embedded page](https://e.example/map)*"),
        ("<video><source src='a.mp4'>Get a newer browser</video>", "*[Video](https://e.example/a.mp4)*"),
        (
            "<lite-youtube videoid=x1><a href=/x1>Play</a></lite-youtube>",
            "*[Video](https://www.youtube.com/watch?v=x1)*"
        ),
        ("<audio src='a.ogg'></audio>", "*[Audio](https://e.example/a.ogg)*"),
        ("<iframe src='https://ads.example/1'></iframe>", ""), ("<iframe src='/a' width=1 height=1></iframe>", ""),
        ("<iframe src='/a' style='display:none'></iframe>", ""), ("<iframe src='/a' title=Advertisement></iframe>", ""),
        ("<iframe src='javascript:go()'></iframe>", ""),
    ])
    func anEmbedIsALinkUnlessItAdvertisesOrTracks(html: String, expected: String) throws {
        #expect(try document(html).markdown == expected)
    }

    @Test(arguments: [
        ("<ol type=a start=26><li>x<li>x", ["z.", "aa."]),
        ("<ol type=I start=4><li>x<li value=1990>x", ["IV.", "MCMXC."]),
        ("<ol reversed><li>x<li>x", ["2.", "1."]), ("<ol type=i reversed start=1><li>x<li>x", ["i.", "0."]),
        ("<ol><li value=7>x<div><li>x</div>", ["7.", "8."]), ("<ol style='list-style: upper-alpha'><li>x", ["A."]),
        ("<ol start=2147483647><li>x<li>x", ["2147483647.", "2147483648."]),
    ])
    func aListKeepsThePagesOwnNumbers(html: String, markers: [String]) throws {
        #expect(try document(html).blocks.flatMap(\.margins) == markers.map(Document.Margin.marker))
    }

    @Test(arguments: [
        "<ruby>海<rp>(</rp><rt>うみ</rt><rp>)</rp></ruby>へ", "<ruby>海<rp>(<rt>うみ<rp>)</ruby>へ", "<ruby>海<rt>うみ</ruby>へ",
    ])
    func aReadingFollowsItsWordInBrackets(html: String) throws {
        #expect(try document(html).plainText == "海(うみ)へ")
    }

    @Test(arguments: [
        #"<pre><div><div>Swift</div><button>Copy</button></div><div class="cm-content">let a<br>let b</div></pre>"#,
        #"<pre language="swift"><div><span>1</span><div>let a</div></div><div><span>2</span><div>let b</div></div></pre>"#,
        "<pre class=language-swift>  \nlet a\nlet b</pre>",
    ])
    func aBlocksLabelAndNumbersAreNoLinesOfItsCode(html: String) throws {
        #expect(try Document(html: html, base: "").markdown == "```swift\nlet a\nlet b\n```")
    }

}
