<?xml version="1.0"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>Bench</title>
<entry><id>tag:bench.example,2026:2</id><title type="html">A &lt;i>sharp&lt;/i> plane</title><link href="/2"/>
<updated>2026-03-01T10:00:00Z</updated><content type="html">&lt;p>Use a brick.&lt;/p></content></entry>
<entry><id>tag:bench.example,2026:1</id><title>Glue</title><link href="/1"/><updated>2026-02-01T10:00:00Z</updated></entry>
</feed>
