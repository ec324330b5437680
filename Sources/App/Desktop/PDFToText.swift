/// Gets the text of a PDF from Poppler's `pdftotext`.
package struct PDFToText: Sendable {
    package enum Failure: Error { case notInstalled, unreadable, tooLong }

    private let converter: Converter

    package init(desktop: Desktop) {
        converter = Converter(desktop: desktop, timeout: 20)
    }

    package func text(of pdf: [UInt8]) async throws(Failure) -> String {
        switch await converter.run(["pdftotext", "-q", "-enc", "UTF-8", "-", "-"], input: pdf) {
        case .finished(let output): return output
        case .failed: throw .unreadable
        case .notInstalled: throw .notInstalled
        case .aborted: throw .tooLong
        }
    }
}
