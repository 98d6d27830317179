<tileset version="1.8" tiledversion="1.8.2" name="blocks" tilewidth="32" tileheight="32" tilecount="6" columns="6">
 <image source="blocks.png" width="192" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="platform">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="8"/>
  </objectgroup>
 </tile>
 <tile id="2" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,0 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,16 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 0,16 32,0 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16" width="32" height="16"/>
  </objectgroup>
 </tile>
</tileset>
