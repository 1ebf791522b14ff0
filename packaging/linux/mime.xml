<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-$id-campaign">
    <comment>$name campaign</comment>
    <comment xml:lang="it">Campagna di $name</comment>
    <icon name="$dns_id"/>
    <glob pattern="*.fato"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="FATO"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
