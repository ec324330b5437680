<?xml version="1.0"?>
<rss version="2.0"><channel><title>Tides</title><link>http://tides.example/</link>
<item><title>Spring &amp;amp; neap</title><guid isPermaLink="false">tide-5</guid><link>http://tides.example/5</link>
<pubDate>Thu, 05 Mar 2026 14:02:00 GMT</pubDate><description>&lt;p&gt;Twice a month.&lt;/p&gt;</description></item>
<item><title>No guid</title><link>http://tides.example/4</link><pubDate>Wed, 04 Mar 2026 14:02:00 GMT</pubDate></item>
<item><title>Fog signals</title><guid>http://tides.example/3</guid><pubDate>Tue, 03 Mar 2026 14:02:00 GMT</pubDate>
<enclosure url="http://tides.example/3.mp3" type="audio/mpeg"/></item>
<item><title>Deleted</title><guid isPermaLink="false">tide-2</guid><pubDate>Mon, 02 Mar 2026 14:02:00 GMT</pubDate></item>
<item><title>Only a title</title></item>
</channel></rss>
