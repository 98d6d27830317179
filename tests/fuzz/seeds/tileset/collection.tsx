<tileset tilewidth="32" tileheight="32" objectalignment="center" tilerendersize="grid" fillmode="stretch">
 <tileoffset x="2" y="-1"/>
 <tile id="0" class="solid" width="32" height="16"><image width="64" height="64"/></tile>
 <tile id="1" type="platform"><properties><property name="other" value="1"/></properties></tile>
 <tile id="2"><objectgroup>
  <object x="0" y="0"><polygon points="0,0 32,0 32,32 16,8 0,32"/></object>
  <object type="platform" x="0" y="0" width="32" height="4" rotation="10"/>
  <object x="4" y="4"><point/></object>
 </objectgroup></tile>
</tileset>
