//! Keys from paths, several keys, bins and bounds.

use crate::norms::{cells, rows};
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, ICE_MELTED, document};

/// One token of *melt* and one of *give* in each file. Its own `year` is not that of its path.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in ["1978/03/a-north", "1979/11/b-south", "1980/03/c-north", "2001/03/d-north"] {
        let date = format!("# meta::date = {}-15\n", path[..7].replace('/', "-"));
        let text = document(path, 1, &[ICE_MELTED, DOUBLE]).replacen("# meta", &format!("{date}# meta"), 1);
        sandbox.write(&format!("corpus/txt/{path}.conllu"), text);
    }
    sandbox
}

#[test]
fn paths_give_keys_to_group_and_bin_by() {
    let sandbox = sandbox();
    for input in ["corpus", "corpus/txt/", "corpus/txt/*", "corpus/txt/*/*/*"] {
        let line = format!(
            "profile {input} --verb melt --path-keys {{year}}/{{month}}/*-{{place}}.* --by place,year:10"
        );
        let table = rows(&sandbox, &line);
        assert_eq!(
            cells(&table, "place year n"),
            "north,1970,1 north,1980,1 north,2000,1 south,1970,1",
            "{input}"
        );
        // Each file has seven words.
        assert!(table.iter().all(|row| row["per_million"].starts_with("142857.")));
    }
    assert_eq!(
        cells(
            &rows(&sandbox, "profile corpus/txt --verb melt --path-keys {year}/** --by year:100"),
            "year n"
        ),
        "1900,3 2000,1"
    );
    // The last folder must not pass for the year.
    let error = sandbox.fails(&["check", "corpus", "--path-keys", "{year}/*"], 2);
    assert!(error.contains("does not fit most files, such as corpus/txt/1980/03/"), "{error}");
    assert!(sandbox.fails(&["check", "corpus", "--path-keys", "year/*"], 2).contains("names no key"));
}

#[test]
fn bounds_keep_a_range_of_numbers_or_dates() {
    let sandbox = sandbox();
    for (filters, expected) in [
        ("year>=1979", "1979 1980 2001"),
        ("year>1978 --where year<2001", "1979 1980"),
        ("year<=1980 --where year!=1979", "1978 1980"),
        ("year<1980 --where year=1979 --where year=2001", "1979"),
        ("month<4", "1978 1980 2001"),
        ("date<=1979", "1978 1979"),
        ("date>1979-11", "1980 2001"),
        ("date>=1979-11-15", "1979 1980 2001"),
    ] {
        let line = format!(
            "tuples corpus --verb melt --path-keys {{year}}/{{month}}/* --keys year --where {filters}"
        );
        assert_eq!(cells(&rows(&sandbox, &line), "year"), expected, "{filters}");
    }
    assert!(
        sandbox.fails(&["check", "corpus", "--where", "year>=3/4/2020"], 2).contains("a number or a date")
    );
}

#[test]
fn arguments_show_keys_and_the_sentence() {
    let sandbox = sandbox();
    let line = "arguments corpus/txt/1978 --alternation dative --paired --keys date,genre --context 1";
    let columns = "date genre context theme_tag recipient_possessor";
    assert_eq!(cells(&rows(&sandbox, line), columns), "1978-03-15,03,She [gave] him …,NN,false");
    assert!(sandbox.fails(&["tuples", "corpus", "--keys", "yaer"], 2).contains("its keys are"));
}
