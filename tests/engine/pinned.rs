//! Seeded results of every method, bit for bit, while the engine around the samplers is rebuilt.
//! They show that nothing has changed, and nothing about whether it is right.

use crate::*;

fn fingerprint(result: &Comparison) -> u64 {
    let groups = result.groups.iter().map(|group| format!("{group:?}"));
    let pairs = result.pairs.iter().map(|it| {
        let draws = (&it.distance, &it.shift, &it.floor, &it.difference, &it.quantiles);
        let verdict = (it.verdict, it.probability, it.mcse, it.same_probability, &it.sentence);
        format!("{:?}", (draws, verdict, it.overlap, it.hellinger, it.ks, it.superiority))
    });
    let notes = result.notes.iter().map(|note| note.message.clone());
    let text: String = groups.chain(pairs).chain(notes).collect();
    text.bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into()))
}

#[test]
fn seeded_results_keep_their_bits() {
    let rng = &mut rng(1);
    let smooth = [40, 300, 2500].map(|n| draw(Shape::Gamma(3.0, 2.0), n, rng));
    let tied = [80, 200].map(|n| {
        draw(Shape::Normal(8.0, 9.0), n, rng).iter().map(|x| x.round().max(0.0)).collect()
    });
    let found = METHODS.map(|method| {
        [&smooth[..], &tied].map(|samples| fingerprint(&run(samples, &with(method))))
    });
    assert_eq!(
        format!("{found:?}"),
        "[[17650869876859474787, 15707980808018400389], [13101818498411194078, 6210034141477934604], [6299134558649229588, 1338132436735111344], [3039312269703635822, 2089017761918335640], [11497784369432911633, 8439020676184233944]]"
    );
}
