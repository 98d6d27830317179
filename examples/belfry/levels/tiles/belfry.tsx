<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="belfry" tilewidth="64" tileheight="64" tilecount="8" columns="8">
 <image source="belfry.png" width="512" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="platform">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="64" height="24"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="6" duration="400"/>
  </animation>
 </tile>
</tileset>
