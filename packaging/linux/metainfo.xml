<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$dns_id</id>
  <name>$name</name>
  <summary>An offline assistant for the game master of Bannoch</summary>
  <summary xml:lang="it">Un assistente offline per il Fato di Bannoch</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>It holds the party, tracks Vitalità and Mobilità through a fight, and shows the exact odds while you set the CD.</p>
    <p xml:lang="it">Tiene la compagnia, segue Vitalità e Mobilità durante lo scontro e mostra le probabilità esatte mentre scegli la CD.</p>
  </description>
  <launchable type="desktop-id">$dns_id.desktop</launchable>
  <provides>
    <binary>$id</binary>
    <mediatype>application/x-$id-campaign</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$today"/>
  </releases>
</component>
