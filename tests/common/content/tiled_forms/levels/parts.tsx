<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="parts" tilewidth="28" tileheight="28" spacing="4" margin="2" tilecount="6" columns="6">
 <tileoffset x="2" y="-2"/>
 <image source="tiles/blocks.png" trans="ff00ff" width="192" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1">
  <animation><frame tileid="2" duration="100"/><frame tileid="4" duration="200"/></animation>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,28 28,0 28,28"/></object></objectgroup>
 </tile>
</tileset>
