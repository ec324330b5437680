import Foundation
import NewsbellModel
import Testing

@testable import NewsbellLibrary

struct ArticleRecordTests {
    @Test func aCodeBlockKeepsItsLanguage() throws {
        let block = Document.Block(kind: .code, runs: [Document.Run("f()")], language: "swift")
        let json = try JSONEncoder().encode(ArticleRecord(Article(url: "u", document: Document(blocks: [block]))))
        #expect(try JSONDecoder().decode(ArticleRecord.self, from: json).article.document.blocks == [block])
    }

    @Test func aRecordWithoutLanguagesStillDecodes() throws {
        let json = """
            {"url":"u","isCutByPaywall":false,"fetchedAt":1,"blocks":[{"kind":"code","runs":[{"text":"f()"}],"margins":[]}]}
            """
        let record = try JSONDecoder().decode(ArticleRecord.self, from: Data(json.utf8))
        #expect(record.article.document.markdown == "```\nf()\n```")
    }
}
