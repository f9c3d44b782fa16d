"""The words that made-up people are built from, commonest first. `name/nickname` gives a name its short form."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Locale:
    women: str
    men: str
    surnames: str
    # Rarer names and places are a stem, perhaps a link, and an ending.
    stems: str
    surname_endings: str
    town_endings: str
    street_endings: str
    mail_domains: str
    dialling_code: str


ENGLISH = Locale(
    women="""Mary/Molly Elizabeth/Liz Sarah/Sally Jennifer/Jenny Emma Patricia/Pat Olivia/Liv Susan/Sue Margaret/Maggie
        Jessica/Jess Linda Emily Barbara/Barb Karen Laura Rebecca/Becky Anna/Annie Katherine/Kate Hannah Maria Sophie
        Michelle/Shelly Deborah/Debbie Amanda/Mandy Rachel Charlotte/Lottie Stephanie/Steph Victoria/Vicky Helen Amy
        Christine/Chris Samantha/Sam Nicole Grace Julia Alexandra/Alex Mia Lucy Ruth Abigail/Abby Diane Chloe Natalie
        Megan/Meg Isabella/Bella Joan Alice Teresa/Terry Pamela/Pam Gabrielle/Gabby Priya Fatima Aisha Mei Sofia Elena
        Jacqueline/Jackie Cynthia/Cindy Dorothy/Dot Frances/Fran Yasmin Zoe Naomi Leah Carmen Ingrid Ananya Keiko""",
    men="""James/Jim John/Jack Robert/Bob Michael/Mike David/Dave William/Bill Richard/Rick Thomas/Tom Daniel/Dan
        Joseph/Joe Christopher/Chris Charles/Charlie Matthew/Matt Andrew/Andy Paul Mark Anthony/Tony Steven/Steve George
        Joshua/Josh Peter/Pete Edward/Ed Kenneth/Ken Brian Kevin Timothy/Tim Benjamin/Ben Samuel/Sam Nicholas/Nick Ryan
        Jacob/Jake Alexander/Alex Jonathan/Jon Patrick/Pat Oliver/Ollie Henry/Hank Gregory/Greg Adam Eric Noah Liam Luke
        Ronald/Ron Frank Raymond/Ray Nathan/Nate Mohammed Jose Carlos Wei Raj Omar Gabriel/Gabe Lawrence/Larry Ian Sean
        Frederick/Fred Douglas/Doug Vincent/Vince Philip/Phil Arjun Kwame Hiroshi Ivan Mateo Hugo Felix Tariq""",
    surnames="""Smith Johnson Williams Brown Jones Garcia Miller Davis Rodriguez Martinez Wilson Anderson Taylor Thomas
        Moore Jackson Martin Lee Thompson White Harris Clark Lewis Robinson Walker Young Allen King Wright Scott Nguyen
        Hill Green Adams Nelson Baker Hall Campbell Mitchell Carter Roberts Patel Evans Turner Parker Collins Edwards
        Stewart Morris Murphy Cook Rogers Morgan Cooper Reed Bailey Kelly Kim Cox Ward Chen Khan Singh O'Brien Muñoz""",
    stems="""Ash Black Brad Brook Cald Carr Chad Crom Dal Dun East Elm Fair Farn Gar Glen Gold Had Hart Haw Hol Kirk
        Lang Lind Long Mar Mid Mor New Nor Oak Pem Pres Rad Red Rock Ros Rut Sand Shel Stan Stock Sut Thorn Town Under
        Wake Wal War West Whit Wick Win Wood Yar Bram Cul Fen Gil Hux Ing Jar Kel Lov Mun Os Pick Quin Sax Tal""",
    surname_endings="""son ton ley man er ford well wood field by ham worth ridge more combe stead wright smith cott
        dale shaw croft land stone ett ock ard ney low win""",
    town_endings="ton ville field burg ford port mouth chester bury haven",
    street_endings="_Street _Road _Avenue _Lane _Drive _Court _Place _Way",
    mail_domains="postbox.example inbox.example webmail.example letters.example fastpost.example courier.example",
    dialling_code="+1",
)

GERMAN = Locale(
    women="""Maria Ursula/Uschi Anna Monika/Moni Petra Elisabeth/Lisa Sabine/Bine Renate Helga Karin Brigitte/Gitta
        Ingrid Erika Andrea Claudia Susanne/Susi Gabriele/Gabi Christa Christine/Tina Julia Katharina/Kathi Birgit
        Stefanie/Steffi Nicole Heike Laura Lena Sandra Jutta Bärbel Käthe Leonie Hannah Sophie Ayşe Franziska/Franzi""",
    men="""Peter Michael/Micha Wolfgang/Wolf Thomas/Tom Klaus Werner Manfred Hans Andreas/Andi Jürgen Heinz Stefan
        Gerhard/Gerd Günter Christian/Chris Dieter Horst Uwe Frank Bernd Markus Matthias Jörg Alexander/Alex Josef/Sepp
        Sebastian/Basti Maximilian/Max Lukas Jan Tobias/Tobi Florian/Flo Björn Mehmet Rüdiger Friedrich/Fritz Jonas""",
    surnames="""Müller Schmidt Schneider Fischer Weber Meyer Wagner Becker Schulz Hoffmann Schäfer Koch Bauer Richter
        Klein Wolf Schröder Neumann Schwarz Zimmermann Braun Krüger Hofmann Hartmann Lange Schmitt Werner Schmitz Krause
        Meier Lehmann Maier Köhler Herrmann König Walter Mayer Huber Kaiser Fuchs Weiß Jäger Yılmaz Groß Böhm""",
    stems="""Alt Bären Berg Birken Blum Breit Buch Dorn Eber Eich Eisen Falk Feld Frei Fried Gold Grün Hage Hasel Heid
        Hoch Holz Kalt Kirch Kron Lands Licht Linden Löwen Mühl Neu Ober Oster Reich Rosen Roth Sand Schön See Sommer
        Stein Stern Tann Unter Vogel Wald Weiden Wein Wester Wiesen Winter Zell""",
    surname_endings="mann er berger bauer meier hofer bach feld hardt ner inger ke rich huber brandt stätter",
    town_endings="hausen heim dorf burg stadt bach berg ingen rode furt",
    street_endings="straße weg gasse allee platz ring",
    mail_domains="brief.example postfach.example netz.example bote.example",
    dialling_code="+49",
)
