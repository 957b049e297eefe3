#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| diathesis_fuzz::wrapped(
    "%PDF-1.4\n",
    &[bytes, b"%%EOF"].concat()
));
