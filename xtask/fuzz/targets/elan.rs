#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| diathesis_fuzz::wrapped("<ANNOTATION_DOCUMENT>", bytes));
