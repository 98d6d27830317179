<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="solid" color="#6b7488"/>
 <objecttype name="platform" color="#c99a4b"/>
 <objecttype name="start" color="#3fd0c9"/>
 <objecttype name="enemy" color="#e5484d">
  <property name="facing" type="string" propertytype="Facing" default="left"/>
 </objecttype>
 <objecttype name="camera" color="#8e7cf0"/>
</objecttypes>
