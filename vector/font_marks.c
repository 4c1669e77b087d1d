#include "vector/font_glyphs.h"

#include <string.h>

#include "vector/geometry.h"

// The pairs follow Unicode's decompositions, except where print differs: Czech and Slovak set the
// caron of a tall letter beside it, and Latvian writes its cedillas as commas.
static const mark_t MARKS[] = {
    // Grave
    { 0x300, MARK_ABOVE, "1,0 -1,3", U"ÀÈÌÒÙàèìòùǛǜǸǹḔḕṐṑẀẁẦầẰằỀềỒồỜờỪừỲỳЀЍѐѝ",
      U"AEIOUaeiouÜüNnĒēŌōWwÂâĂăÊêÔôƠơƯưYyЕИеи" },
    // Acute
    { 0x301, MARK_ABOVE, "-1,0 1,3",
      U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿḈḉḖḗḮḯḰḱḾḿṌṍṒṓṔṕṸṹẂẃẤấẮắẾếỐốỚớỨứΆΈΉΊΌΎΏάέήίόύώΐΰЃЌѓќ",
      U"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØøÇçĒēÏïKkMmÕõŌōPpŨũWwÂâĂăÊêÔôƠơƯưΑΕΗΙΟΥΩαεηιουωϊϋГКгк" },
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
    { 0x306, MARK_ABOVE, "-2,2 -1,0 1,0 2,2", U"ĂăĔĕĞğĬĭŎŏŬŭḜḝẶặЙЎйў", U"AaEeGgIiOoUuȨȩẠạИУиу" },
    // Dot
    { 0x307, MARK_ABOVE, "0,1 0,2", U"ĊċĖėĠġİŻżȦȧȮȯḂḃḊḋḞḟḢḣṀṁṄṅṖṗṘṙṠṡṤṥṦṧṨṩṪṫẆẇẊẋẎẏẛ",
      U"CcEeGgIZzAaOoBbDdFfHhMmNnPpRrSsŚśŠšṢṣTtWwXxYyſ" },
    // Diaeresis
    { 0x308, MARK_ABOVE, "-2,1 -2,2;2,2 2,1", U"ÄËÏÖÜäëïöüÿŸḦḧṎṏṺṻẄẅẌẍẗΪΫϊϋЁЇёї",
      U"AEIOUaeiouyYHhÕõŪūWwXxtΙΥιυЕІеі" },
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

static bool is_among(uint32_t letter, const char *ascii)
{
    return letter < 0x80 && strchr(ascii, (int)letter);
}

const mark_t *mark_as_printed(const mark_t *mark, uint32_t letter)
{
    static const mark_t TONOS_OF_CAPITAL = { 0x301, MARK_BEFORE, "-1,9 0,12", U"", U"" };
    enum { ACUTE = 0x301, CARON = 0x30c, CEDILLA = 0x327 };
    enum { TURNED_COMMA = 0x312, COMMA_BESIDE = 0x315, COMMA_BELOW = 0x326 };
    if (mark->code_point == ACUTE && letter >= U'Α' && letter <= U'Ω') {
        return &TONOS_OF_CAPITAL;
    }
    if (mark->code_point == CARON && is_among(letter, "dLlt")) {
        return mark_find(COMMA_BESIDE);
    }
    if (mark->code_point == CEDILLA && is_among(letter, "gGKkLlNnRr")) {
        return mark_find(letter == 'g' ? TURNED_COMMA : COMMA_BELOW);
    }
    return mark;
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
