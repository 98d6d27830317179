<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="solid" color="#6b7488"/>
 <objecttype name="platform" color="#c99a4b"/>
 <objecttype name="start" color="#3fd0c9"/>
 <objecttype name="enemy" color="#e5484d">
  <property name="facing" type="string" propertytype="Facing" default="left"/>
  <property name="wave" type="int" default="1"/>
  <property name="range" type="float" default="16"/>
  <property name="angle" type="float" default="0"/>
 </objecttype>
 <objecttype name="camera" color="#8e7cf0"/>
 <objecttype name="mover" color="#e0b45c">
  <property name="swing_x" type="float" default="0"/>
  <property name="swing_y" type="float" default="0"/>
  <property name="period" type="int" default="240"/>
  <property name="delay" type="int" default="0"/>
  <property name="crumbles" type="bool" default="false"/>
  <property name="group" type="string" default=""/>
  <property name="hidden" type="bool" default="false"/>
 </objecttype>
 <objecttype name="spikes" color="#ff2444">
  <property name="damage" type="int" default="15"/>
  <property name="look" type="string" default=""/>
  <property name="group" type="string" default=""/>
  <property name="hidden" type="bool" default="false"/>
 </objecttype>
 <objecttype name="gravity" color="#58b4e6">
  <property name="group" type="string" default=""/>
  <property name="hidden" type="bool" default="false"/>
 </objecttype>
 <objecttype name="plate" color="#ffd24a">
  <property name="group" type="string" default=""/>
  <property name="linger" type="int" default="180"/>
 </objecttype>
 <objecttype name="pickup" color="#7dff6a">
  <property name="amount" type="int"/>
 </objecttype>
 <objecttype name="prompt" color="#f0f0ff"/>
 <objecttype name="checkpoint" color="#35e6ff"/>
 <objecttype name="arena" color="#ff7a18"/>
 <objecttype name="entry" color="#3fd0c9"/>
 <objecttype name="exit" color="#ff7ae0"/>
 <objecttype name="decoration" color="#4a4868">
  <property name="in_front" type="bool" default="false"/>
  <property name="mirrored" type="bool" default="false"/>
  <property name="group" type="string" default=""/>
  <property name="hidden" type="bool" default="false"/>
 </objecttype>
 <objecttype name="route" color="#b4ff3c"/>
</objecttypes>
