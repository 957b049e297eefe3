#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| diathesis_fuzz::wrapped("\"ooTextFile\" \"TextGrid\" ", bytes));
