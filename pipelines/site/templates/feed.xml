<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ id }}</id>
<title>{{ league }}: events</title>
<author><name>{{ league }}</name></author>
<link href="{{ address }}"/>
<link rel="self" href="{{ own_address }}"/>
<updated>{{ updated.strftime("%Y-%m-%dT%H:%M:%SZ") }}</updated>
{% for entry in entries %}
<entry>
<id>{{ entry.id }}</id>
<title>{{ entry.title }}</title>
<summary>{{ entry.summary }}</summary>
<link href="{{ entry.address }}"/>
<published>{{ entry.date }}T12:00:00Z</published>
<updated>{{ dates[entry.id].strftime("%Y-%m-%dT%H:%M:%SZ") }}</updated>
</entry>
{% endfor %}
</feed>
