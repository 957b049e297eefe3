#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| diathesis_fuzz::wrapped("<$A> <#> ", bytes));
