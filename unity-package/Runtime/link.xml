<linker>
  <!-- Native code reads and writes fields that no C# touches, and calls back into C#. The components use no reflection. -->
  <assembly fullname="Igra" preserve="all" />
</linker>
