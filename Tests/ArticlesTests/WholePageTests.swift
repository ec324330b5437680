import NewsbellModel
import Testing

@testable import NewsbellArticles
@testable import TestSupport

/// Each invented page in `Pages` has its expected result beside it. `NEWSBELL_RECORD=1` writes the results anew.
struct WholePageTests {
    @Test(arguments: [
        "blog", "documentation", "forum", "gallery", "news", "old-markup", "overview", "page-builder", "questions",
        "several-pages",
    ])
    func aPageGivesItsRecordedArticle(name: String) throws {
        let path = "Tests/ArticlesTests/Pages/" + name
        let article = try Article(extractingFrom: Project.read(path + ".html"), url: "https://tides.example/" + name)
        let facts: KeyValuePairs<String, String?> = [
            "title": article.title, "author": article.author, "time": article.time.map(String.init),
            "next": article.nextPage,
        ]
        let header = facts.compactMap { name, value in value.map { "\(name): \($0)\n" } }.joined()
        Project.expect(path + ".md", toHold: "---\n\(header)---\n\n\(article.document.markdown)\n")
    }
}
