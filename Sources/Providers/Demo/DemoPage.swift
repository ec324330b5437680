/// The invented page behind every link in the demo. The page has one of each element that an article can contain.
struct DemoPage {
    static let text: String = """
        <p>This page is invented, like everything in the demo. It is here to show how an article reads, so it
        tells a small story about a clock that was <em>almost</em> right.</p>
        <h2>Finding the fault</h2>
        <p>The clock gained four seconds a day.<sup><a href="#fn1" role="doc-noteref">1</a></sup> We compared it with the
        <a href="https://archive.example/time-signal">time signal</a> each noon, and let a script do the sums:</p>
        <pre><code class="language-python">def drift(readings):
            # Seconds a day, from noon to noon
            gained = readings[-1] - readings[0]
            return round(gained / (len(readings) - 1), 2)</code></pre>
        <p>A pendulum's period is \\(T = 2\\pi \\sqrt{L/g}\\), so a change of \\(10^{-4}\\) in its length would do.</p>
        <table>
        <tr><th>Week</th><th>Weather</th><th>Seconds gained</th></tr>
        <tr><td>1</td><td>Mild</td><td>27</td></tr>
        <tr><td>2</td><td>Frost</td><td>41</td></tr>
        <tr><td>3</td><td>Stove lit</td><td>12</td></tr>
        </table>
        <p>The pendulum was shorter in the cold. The clock had been a thermometer all along.</p>
        <figure><img src="/1.svg" alt="Hills behind the harbour">
        <figcaption>The view from the office, where the readings were taken.</figcaption></figure>
        <h2>What we changed</h2>
        <ol><li>Moved the clock away from the window.</li>
        <li>Wrote the correction on a card beside it.</li>
        <li>Kept <strong>one</strong> habit: the check at noon.</li></ol>
        <blockquote>A clock that is wrong in a known way is a good clock.</blockquote>
        <p>The ferry has left on the turn of the tide ever since. The card is in the
        <a href="https://labbook.example/card">lab book</a>, for anyone who has such a clock.</p>
        <section class="footnotes"><ol><li id="fn1">Nobody minded until the ferry left with the water still rising.</li></ol></section>
        """

    let title: String

    var html: String {
        """
        <title>\(title)</title><meta name="author" content="mossgrid">
        <nav><a href="/">Home</a> <a href="/about">About</a></nav>
        <article><h1>\(title)</h1>\(Self.text)</article>
        <footer>A footer, which the reader leaves out.</footer>
        """
    }
}
