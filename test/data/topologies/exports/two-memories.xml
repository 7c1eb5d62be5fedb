<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x000000ff" complete_cpuset="0x000000ff" allowed_cpuset="0x000000ff" nodeset="0x0000003f" complete_nodeset="0x0000003f" allowed_nodeset="0x0000003f" gp_index="1">
    <info name="Backend" value="Synthetic"/>
    <info name="SyntheticDescription" value="package:2 [numa] die:2 [numa] group:1 l2:1 l1d:1 l1i:1 core:1 pu:2"/>
    <info name="hwlocVersion" value="2.9.0"/>
    <info name="ProcessName" value="lstopo-no-graphics"/>
    <object type="Package" os_index="0" cpuset="0x0000000f" complete_cpuset="0x0000000f" nodeset="0x00000007" complete_nodeset="0x00000007" gp_index="20">
      <object type="NUMANode" os_index="2" cpuset="0x0000000f" complete_cpuset="0x0000000f" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="21">
        <page_type size="4096" count="0"/>
      </object>
      <object type="Die" os_index="0" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="9">
        <object type="NUMANode" os_index="0" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="10">
          <page_type size="4096" count="0"/>
        </object>
        <object type="L2Cache" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="7" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="L1Cache" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="6" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="1">
            <object type="L1iCache" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="5" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="2">
              <object type="Core" os_index="0" cpuset="0x00000003" complete_cpuset="0x00000003" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="4">
                <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="2"/>
                <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000005" complete_nodeset="0x00000005" gp_index="3"/>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Die" os_index="1" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="18">
        <object type="NUMANode" os_index="1" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="19">
          <page_type size="4096" count="0"/>
        </object>
        <object type="L2Cache" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="16" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="L1Cache" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="15" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="1">
            <object type="L1iCache" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="14" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="2">
              <object type="Core" os_index="1" cpuset="0x0000000c" complete_cpuset="0x0000000c" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="13">
                <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="11"/>
                <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000006" complete_nodeset="0x00000006" gp_index="12"/>
              </object>
            </object>
          </object>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x000000f0" complete_cpuset="0x000000f0" nodeset="0x00000038" complete_nodeset="0x00000038" gp_index="40">
      <object type="NUMANode" os_index="5" cpuset="0x000000f0" complete_cpuset="0x000000f0" nodeset="0x00000020" complete_nodeset="0x00000020" gp_index="41">
        <page_type size="4096" count="0"/>
      </object>
      <object type="Die" os_index="2" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="29">
        <object type="NUMANode" os_index="3" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="30">
          <page_type size="4096" count="0"/>
        </object>
        <object type="L2Cache" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="27" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="L1Cache" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="26" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="1">
            <object type="L1iCache" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="25" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="2">
              <object type="Core" os_index="2" cpuset="0x00000030" complete_cpuset="0x00000030" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="24">
                <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="22"/>
                <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000028" complete_nodeset="0x00000028" gp_index="23"/>
              </object>
            </object>
          </object>
        </object>
      </object>
      <object type="Die" os_index="3" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="38">
        <object type="NUMANode" os_index="4" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000010" complete_nodeset="0x00000010" gp_index="39">
          <page_type size="4096" count="0"/>
        </object>
        <object type="L2Cache" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="36" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="L1Cache" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="35" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="1">
            <object type="L1iCache" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="34" cache_size="32768" depth="1" cache_linesize="64" cache_associativity="0" cache_type="2">
              <object type="Core" os_index="3" cpuset="0x000000c0" complete_cpuset="0x000000c0" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="33">
                <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="31"/>
                <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="32"/>
              </object>
            </object>
          </object>
        </object>
      </object>
    </object>
  </object>
  <support name="discovery.pu"/>
  <support name="discovery.numa"/>
  <support name="discovery.numa_memory"/>
  <support name="custom.exported_support"/>
</topology>
