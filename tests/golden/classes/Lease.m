classdef Lease < handle
  properties
    name
  endproperties
  methods
    function obj = Lease (name)
      obj.name = name;
    endfunction
    function delete (obj)
      printf ("%s ends\n", obj.name);
    endfunction
  endmethods
endclassdef
