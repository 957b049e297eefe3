#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| diathesis_fuzz::wrapped("Al: It sank.\nBo: Why?\nAl: ", bytes));
