<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
  <url>
    <loc>https://shop.example/sale?a=1&amp;b=2</loc>
    <image:image><image:loc><![CDATA[https://shop.example/media/a.jpg]]></image:loc></image:image>
    <image:image><image:loc>https://cdn.example/b.jpg</image:loc></image:image>
  </url>
  <url><loc>
    https://shop.example/cart/
  </loc></url>
</urlset>
