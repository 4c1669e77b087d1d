#include "vector/font_glyphs.h"

#include <stddef.h>

#include "vector/geometry.h"

// The pairs follow Unicode's decompositions, except where print differs: Czech and Slovak set the
// caron of a tall letter beside it, and Latvian writes its cedillas as commas.
static const mark_t MARKS[] = {
    // Grave
    { 0x300, MARK_ABOVE, "1,0 -1,3", U"ÀÈÌÒÙàèìòùǛǜǸǹḔḕṐṑẀẁẦầẰằỀềỒồỜờỪừỲỳ",
      U"AEIOUaeiouÜüNnĒēŌōWwÂâĂăÊêÔôƠơƯưYy" },
    // Acute
    { 0x301, MARK_ABOVE, "-1,0 1,3",
      U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿḈḉḖḗḮḯḰḱḾḿṌṍṒṓṔṕṸṹẂẃẤấẮắẾếỐốỚớỨứ",
      U"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØøÇçĒēÏïKkMmÕõŌōPpŨũWwÂâĂăÊêÔôƠơƯư" },
    // Circumflex
    { 0x302, MARK_ABOVE, "-2,0 0,2 2,0", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẐẑẬậỆệỘộ",
      U"AEIOUaeiouCcGgHhJjSsWwYyZzẠạẸẹỌọ" },
    // Tilde
    { 0x303, MARK_ABOVE, "-3,0 -1,2 1,0 3,2", U"ÃÑÕãñõĨĩŨũṼṽẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ",
      U"ANOanoIiUuVvÂâĂăEeÊêÔôƠơƯưYy" },
    // Macron
    { 0x304, MARK_ABOVE, "-2,1 2,1", U"ĀāĒēĪīŌōŪūǕǖǞǟǠǡǢǣǬǭȪȫȬȭȰȱȲȳḠḡḸḹṜṝ",
      U"AaEeIiOoUuÜüÄäȦȧÆæǪǫÖöÕõȮȯYyGgḶḷṚṛ" },
    // Breve
    { 0x306, MARK_ABOVE, "-2,2 -1,0 1,0 2,2", U"ĂăĔĕĞğĬĭŎŏŬŭḜḝẶặ", U"AaEeGgIiOoUuȨȩẠạ" },
    // Dot
    { 0x307, MARK_ABOVE, "0,1 0,2", U"ĊċĖėĠġİŻżȦȧȮȯḂḃḊḋḞḟḢḣṀṁṄṅṖṗṘṙṠṡṤṥṦṧṨṩṪṫẆẇẊẋẎẏẛ",
      U"CcEeGgIZzAaOoBbDdFfHhMmNnPpRrSsŚśŠšṢṣTtWwXxYyſ" },
    // Diaeresis
    { 0x308, MARK_ABOVE, "-2,1 -2,2;2,2 2,1", U"ÄËÏÖÜäëïöüÿŸḦḧṎṏṺṻẄẅẌẍẗ",
      U"AEIOUaeiouyYHhÕõŪūWwXxt" },
    // Hook
    { 0x309, MARK_ABOVE, "0,0 2,2 1,3 -1,3", U"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ",
      U"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy" },
    // Ring
    { 0x30a, MARK_ABOVE, "-1,0 -1,2 1,2 1,0 -1,0", U"ÅåŮůẘẙ", U"AaUuwy" },
    // Double acute
    { 0x30b, MARK_ABOVE, "-2,0 0,3;3,3 1,0", U"ŐőŰű", U"OoUu" },
    // Caron
    { 0x30c, MARK_ABOVE, "-2,2 0,0 2,2", U"ČčĎĚěŇňŘřŠšŤŽžǍǎǏǐǑǒǓǔǙǚǦǧǨǩǰȞȟ",
      U"CcDEeNnRrSsTZzAaIiOoUuÜüGgKkjHh" },
    // Turned comma
    { 0x312, MARK_ABOVE, "1,3 0,1 0,0", U"ģ", U"g" },
    // Comma beside
    { 0x315, MARK_BESIDE, "2,1 2,-1 1,-3", U"ďĽľť", U"dLlt" },
    // Horn
    { 0x31b, MARK_BESIDE, "-1,-1 1,0 1,2", U"ƠơƯư", U"OoUu" },
    // Dot
    { 0x323, MARK_BELOW, "0,-2 0,-3", U"ḄḅḌḍḤḥḲḳḶḷṂṃṆṇṚṛṢṣṬṭṾṿẈẉẒẓẠạẸẹỊịỌọỢợỤụỰựỴỵ",
      U"BbDdHhKkLlMmNnRrSsTtVvWwZzAaEeIiOoƠơUuƯưYy" },
    // Comma
    { 0x326, MARK_BELOW, "0,-2 0,-3 -1,-5", U"ĢĶķĻļŅņŖŗȘșȚț", U"GKkLlNnRrSsTt" },
    // Cedilla
    { 0x327, MARK_BELOW, "0,0 0,-1 2,-2 1,-4 -1,-4", U"ÇçŞşŢţȨȩḐḑḨḩ", U"CcSsTtEeDdHh" },
    // Ogonek
    { 0x328, MARK_BELOW, "2,0 0,-2 1,-4 3,-4", U"ĄąĘęĮįŲųǪǫ", U"AaEeIiUuOo" },
    // Macron
    { 0x331, MARK_BELOW, "-2,-2 2,-2", U"ḆḇḎḏḴḵḺḻṈṉṞṟṮṯẔẕẖ", U"BbDdKkLlNnRrTtZzh" },
};

const mark_t *mark_find(uint32_t code_point)
{
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (MARKS[i].code_point == code_point) {
            return &MARKS[i];
        }
    }
    return NULL;
}

const mark_t *mark_take_off(uint32_t *letter)
{
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        for (size_t k = 0; MARKS[i].marked[k]; k++) {
            if (MARKS[i].marked[k] == *letter) {
                *letter = MARKS[i].bare[k];
                return &MARKS[i];
            }
        }
    }
    return NULL;
}
